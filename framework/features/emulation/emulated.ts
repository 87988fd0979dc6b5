/** Turns Playwright's options into what the debugger is to do. */
import type { EmulationOptions, MediaOptions } from '../../core/options/emulation-options.ts'
import type { Emulated, Geolocation } from '../../shared/protocol/commands/emulation.ts'

export interface EmulateMediaOptions extends MediaOptions {
  /** The media type that style sheets see. By default `screen`, and null puts that back. */
  media?: 'screen' | 'print' | null
}

export type Wishes = Omit<EmulationOptions, 'geolocation'> & EmulateMediaOptions & { geolocation?: Geolocation | null }

export const MEDIA_FEATURES = {
  colorScheme: 'prefers-color-scheme',
  contrast: 'prefers-contrast',
  forcedColors: 'forced-colors',
  reducedMotion: 'prefers-reduced-motion',
} as const

const MEDIA_NAMES = Object.keys(MEDIA_FEATURES) as (keyof MediaOptions)[]
const DEVICE_NAMES = ['deviceScaleFactor', 'isMobile', 'screen'] as const
const OTHER_NAMES = ['bypassCSP', 'geolocation', 'hasTouch', 'locale', 'offline', 'timezoneId', 'userAgent'] as const

/** A launched browser starts each test with no service worker, so there it is enough that none is registered. */
function bypassesServiceWorkers(wishes: Wishes, throwaway: boolean): boolean {
  return wishes.serviceWorkers === 'block' && !throwaway
}

/** The options that only the debugger can follow. */
export function needingDebugger(wishes: Wishes, throwaway: boolean): string[] {
  const names = [...OTHER_NAMES, ...DEVICE_NAMES, ...MEDIA_NAMES, 'media' as const].filter((name) => wishes[name])
  return [
    ...names,
    ...(bypassesServiceWorkers(wishes, throwaway) ? ['serviceWorkers'] : []),
    ...(wishes.javaScriptEnabled === false ? ['javaScriptEnabled'] : []),
  ]
}

export function emulatedOf(wishes: Wishes, throwaway: boolean): Emulated {
  const { bypassCSP, deviceScaleFactor, geolocation, hasTouch, isMobile, locale, offline, screen, userAgent } = wishes
  const features = MEDIA_NAMES.flatMap((name) => (wishes[name] ? [[MEDIA_FEATURES[name], wishes[name]] as const] : []))
  // Chrome takes a zone's name only as the database spells it.
  const timeZone = wishes.timezoneId
  const spelt = timeZone && new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone
  return {
    bypassCSP,
    bypassServiceWorkers: bypassesServiceWorkers(wishes, throwaway),
    device: DEVICE_NAMES.some((name) => wishes[name]) ? { deviceScaleFactor, isMobile, screen } : undefined,
    geolocation,
    hasTouch,
    locale,
    media: { type: wishes.media ?? undefined, features: Object.fromEntries(features) },
    offline,
    timezoneId: spelt?.toLowerCase() === timeZone?.toLowerCase() ? spelt : timeZone,
    userAgent,
    withoutScripts: wishes.javaScriptEnabled === false,
  }
}
