/** The DevTools protocol commands that put emulation in force in one session. */
import type { Emulated } from '../../../framework/shared/protocol/commands/emulation.ts'
import type { SessionType } from '../debugger/session.ts'

/** For each method its parameters, or `undefined` where the browser's own will do. */
export type Overrides = Record<string, Record<string, unknown> | undefined>

const UNTHROTTLED = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 }

/** What takes each override back. Those that are not here last as long as the tab. */
export const RESETS: Overrides = {
  'Emulation.setEmulatedMedia': {},
  'Emulation.setLocaleOverride': {},
  'Emulation.setTimezoneOverride': { timezoneId: '' },
  'Network.emulateNetworkConditions': { offline: false, ...UNTHROTTLED },
}

const PLATFORMS: [RegExp, string][] = [
  [/Android ([\d.]+)/, 'Android'],
  [/(?:iPhone|iPad).* OS ([\d_]+)/, 'iOS'],
  [/Mac OS X ([\d_]+)/, 'macOS'],
  [/Windows NT ([\d.]+)/, 'Windows'],
  [/CrOS/, 'Chrome OS'],
  [/Linux/, 'Linux'],
]

/** Without these, Chrome sends no client hints beside another agent, and a server that reads them sees no phone. */
function clientHints(userAgent: string, mobile: boolean): object {
  const [pattern, platform = ''] = PLATFORMS.find(([candidate]) => candidate.test(userAgent)) ?? []
  const platformVersion = pattern?.exec(userAgent)?.[1]?.replaceAll('_', '.') ?? ''
  return { platform, platformVersion, mobile, architecture: mobile ? 'arm' : 'x86', model: '' }
}

function when(wanted: unknown, params: Record<string, unknown>): Overrides[string] {
  return wanted ? params : undefined
}

export function overridesOf(emulated: Emulated, type: SessionType): Overrides {
  const { locale, timezoneId, userAgent = '', device, media, geolocation, offline, bypassServiceWorkers } = emulated
  const features = Object.entries(media?.features ?? {}).map(([name, value]) => ({ name, value }))
  const userAgentMetadata = userAgent ? clientHints(userAgent, device?.isMobile ?? false) : undefined
  const everywhere = {
    'Emulation.setUserAgentOverride': when(userAgent || locale, {
      userAgent,
      userAgentMetadata,
      acceptLanguage: locale,
    }),
    'Network.enable': when(offline || bypassServiceWorkers, {}),
    'Network.emulateNetworkConditions': when(offline, { offline, ...UNTHROTTLED }),
    'Network.setBypassServiceWorker': when(bypassServiceWorkers, { bypass: true }),
  }
  // It runs in the process of its page.
  if (type === 'worker') return everywhere
  return {
    ...everywhere,
    'Emulation.setLocaleOverride': when(locale, { locale }),
    'Emulation.setTimezoneOverride': when(timezoneId, { timezoneId }),
    'Emulation.setEmulatedMedia': when(media?.type ?? features.length, { media: media?.type, features }),
    'Emulation.setTouchEmulationEnabled': when(emulated.hasTouch, { enabled: true, maxTouchPoints: 1 }),
    'Emulation.setGeolocationOverride': when(
      geolocation !== undefined,
      geolocation ? { accuracy: 0, ...geolocation } : {},
    ),
    'Emulation.setScriptExecutionDisabled': when(emulated.withoutScripts, { value: true }),
    'Page.enable': when(emulated.bypassCSP, {}),
    'Page.setBypassCSP': when(emulated.bypassCSP, { enabled: true }),
  }
}
