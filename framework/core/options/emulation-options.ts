import * as z from 'zod/mini'
import type { Geolocation } from '../../shared/protocol/commands/emulation.ts'
import type { Size } from '../../shared/tree/node.ts'

/** A name and a password for HTTP authentication. */
export interface HTTPCredentials {
  /** The user's name. */
  username: string
  /** The user's password. */
  password: string
  /** The one origin that gets them. By default any that asks; in an attached browser, that of `baseURL`. */
  origin?: string
  /** For the `request` fixture: whether they are sent before a server asks. By default `unauthorized`. */
  send?: 'unauthorized' | 'always'
}

/** A proxy that requests go through. */
export interface ProxyOptions {
  /** Such as `http://proxy.example:3128`. */
  server: string
  /** Domains that are reached directly, separated by commas. By default none. */
  bypass?: string
  /** For the proxy. By default none. */
  username?: string
  /** For the proxy. By default none. */
  password?: string
}

/** Each is by default as the browser has it, and null puts that back. */
export interface MediaOptions {
  /** What `prefers-color-scheme` matches. */
  colorScheme?: 'light' | 'dark' | 'no-preference' | null
  /** What `prefers-contrast` matches. */
  contrast?: 'more' | 'no-preference' | null
  /** What `forced-colors` matches. */
  forcedColors?: 'active' | 'none' | null
  /** What `prefers-reduced-motion` matches. */
  reducedMotion?: 'reduce' | 'no-preference' | null
}

/** What a context's pages are told of their browser, their device and their place. The names are Playwright's. */
export interface EmulationOptions extends MediaOptions {
  /** Pages ignore their Content Security Policy. By default false. */
  bypassCSP?: boolean
  /** Device pixels for each CSS pixel. By default the screen's own. */
  deviceScaleFactor?: number
  /** Sent with every request, to any origin. By default none. */
  extraHTTPHeaders?: Record<string, string>
  /** The position that pages get, once they have the permission. By default the browser's own. */
  geolocation?: Geolocation
  /** The device has a touchscreen, and `tap()` works. By default false. */
  hasTouch?: boolean
  /** The answer to HTTP authentication. By default none. */
  httpCredentials?: HTTPCredentials
  /** Accepts any certificate, in a launched browser only. By default false. */
  ignoreHTTPSErrors?: boolean
  /** Pages are laid out by their `<meta name="viewport">`, as on a phone. By default false. */
  isMobile?: boolean
  /** With false, pages run no scripts of their own, and show their `<noscript>`. By default true. */
  javaScriptEnabled?: boolean
  /** Such as `de-DE`: for `navigator.language`, `Accept-Language` and `Intl`. By default the browser's own. */
  locale?: string
  /** Pages have no network. By default false. */
  offline?: boolean
  /** Granted to every origin, such as `geolocation`, in a launched browser only. By default none. */
  permissions?: string[]
  /** With `real`, an attached browser opens its own popups, which take the focus. By default `stand-in`. A launched one always does. */
  popups?: 'real' | 'stand-in'
  /** For pages and for `request`, in a launched browser only. By default the system's. */
  proxy?: ProxyOptions
  /** What `window.screen` measures. By default the viewport where a device is emulated, and otherwise the real screen. */
  screen?: Size
  /** With `block`, no service worker is registered or asked. By default `allow`. */
  serviceWorkers?: 'allow' | 'block'
  /** Such as `Europe/Berlin`. By default the computer's own. */
  timezoneId?: string
  /** For the header and for `navigator.userAgent`. By default the browser's own. */
  userAgent?: string
}

/** The DevTools protocol's names for each of Playwright's permissions. */
export const PERMISSIONS: Record<string, string[]> = {
  accelerometer: ['sensors'],
  'ambient-light-sensor': ['sensors'],
  'background-sync': ['backgroundSync'],
  camera: ['videoCapture'],
  'clipboard-read': ['clipboardReadWrite'],
  'clipboard-write': ['clipboardSanitizedWrite'],
  geolocation: ['geolocation'],
  gyroscope: ['sensors'],
  'local-fonts': ['localFonts'],
  'local-network-access': ['localNetworkAccess'],
  magnetometer: ['sensors'],
  microphone: ['audioCapture'],
  midi: ['midi'],
  'midi-sysex': ['midiSysex'],
  notifications: ['notifications'],
  'payment-handler': ['paymentHandler'],
  'screen-wake-lock': ['wakeLockScreen'],
  'storage-access': ['storageAccess'],
}

/** A text that `Intl` takes, which throws for any other. */
function knownToIntl(read: (text: string) => unknown): z.ZodMiniType {
  return z.string().check(
    z.refine((text) => {
      try {
        return text !== '' && Boolean(read(text))
      } catch {
        return false
      }
    }),
  )
}

type Rule = [z.ZodMiniType, string]

function oneOf(...values: (string | null)[]): Rule {
  const words = values.map((value) => (value === null ? 'null' : `'${value}'`))
  return [z.literal(values), `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`]
}

const flag: Rule = [z.boolean(), 'true or false']
const within = (limit: number): z.ZodMiniType => z.number().check(z.gte(-limit), z.lte(limit))
const pixels = z.int().check(z.gte(1), z.lte(10_000))
const headerText = z.string().check(z.regex(/^[^\0\r\n]*$/))
const origin = z
  .string()
  .check(z.refine((url) => URL.canParse(url) && url.replace(/\/$/, '').toLowerCase() === new URL(url).origin))

/** Each option's schema, and the words for what it takes. */
export const EMULATION_RULES: Record<keyof EmulationOptions, Rule> = {
  bypassCSP: flag,
  colorScheme: oneOf('light', 'dark', 'no-preference', null),
  contrast: oneOf('more', 'no-preference', null),
  deviceScaleFactor: [z.number().check(z.gt(0), z.lte(10)), 'a number above 0, up to 10'],
  extraHTTPHeaders: [
    z.record(z.string().check(z.regex(/^[\w!#$%&'*+.^`|~-]+$/)), headerText),
    'header names, each with one line of text',
  ],
  forcedColors: oneOf('active', 'none', null),
  geolocation: [
    z.strictObject({ latitude: within(90), longitude: within(180), accuracy: z.optional(z.number().check(z.gte(0))) }),
    '{ latitude, longitude }, from -90 to 90 and from -180 to 180',
  ],
  hasTouch: flag,
  httpCredentials: [
    z.strictObject({
      username: z.string(),
      password: z.string(),
      origin: z.optional(origin),
      send: z.optional(z.enum(['unauthorized', 'always'])),
    }),
    "{ username, password } as strings, and perhaps an origin such as 'https://shop.example'",
  ],
  ignoreHTTPSErrors: flag,
  isMobile: flag,
  javaScriptEnabled: flag,
  locale: [knownToIntl((tag) => new Intl.Locale(tag)), "a language tag, such as 'de-DE'"],
  offline: flag,
  permissions: [z.array(z.literal(Object.keys(PERMISSIONS))), `a list of ${Object.keys(PERMISSIONS).join(', ')}`],
  popups: oneOf('real', 'stand-in'),
  proxy: [
    z.strictObject({
      server: z.string().check(z.regex(/^(?:(?:https?|socks[45]):\/\/)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?\/?$/i)),
      bypass: z.optional(z.string()),
      username: z.optional(z.string()),
      password: z.optional(z.string()),
    }),
    "{ server } such as 'http://proxy.example:3128', and perhaps bypass, username and password",
  ],
  reducedMotion: oneOf('reduce', 'no-preference', null),
  screen: [z.strictObject({ width: pixels, height: pixels }), '{ width, height }'],
  serviceWorkers: oneOf('allow', 'block'),
  timezoneId: [
    knownToIntl((timeZone) => new Intl.DateTimeFormat('en', { timeZone })),
    "a time zone, such as 'Europe/Berlin'",
  ],
  userAgent: [headerText.check(z.minLength(1)), 'one line of text'],
}

export const EMULATION_NAMES = Object.keys(EMULATION_RULES) as (keyof EmulationOptions)[]

/** What a suite can set. `screen` is left out, as in Playwright: it is a common name for a fixture of one's own. */
export type SuiteEmulation = Omit<EmulationOptions, 'screen' | 'isMobile'> & {
  /** Pages are laid out by their `<meta name="viewport">`, as on a phone. By default false. */
  isMobile: boolean
}

export const SUITE_EMULATION_DEFAULTS: SuiteEmulation = {
  ...Object.fromEntries(EMULATION_NAMES.filter((name) => name !== 'screen').map((name) => [name, undefined])),
  isMobile: false,
}
