/** Turns a Playwright project's `use` into the plugin's options. */
import { assertContextOptions } from '../../core/options/context-options.ts'
import { EMULATION_NAMES } from '../../core/options/emulation-options.ts'
import { checkOptions, type RidealongOptions } from '../../core/options/options.ts'
import type { FullProject, UseOptions } from '../../core/options/playwright-config.ts'
import { messageOf } from '../../shared/errors.ts'
import { defined } from './full-config.ts'

/** Any other name in `use` is one of the suite's own option fixtures, even if the plugin has an option of that name. */
const PLAYWRIGHTS = new Set([
  ...EMULATION_NAMES.filter((name) => name !== 'popups'),
  ...`acceptDownloads actionTimeout baseURL clientCertificates connectOptions headless javaScriptEnabled locateOnlyVisible
    navigationTimeout reuseContext screenshot storageState testIdAttribute
    trace video viewport`.split(/\s+/),
])

/** These decide what a run keeps or where it happens. Without them a test still checks the same. */
const HARMLESS = new Set(['connectOptions', 'reuseContext', 'screenshot', 'trace', 'video'])
const LAUNCH_OPTIONS = ['args', 'channel', 'executablePath', 'firefoxUserPrefs', 'headless', 'proxy', 'slowMo']

export interface Translation {
  options: RidealongOptions
  /** By the name in `use`: why the project's tests cannot run. */
  refusals: Map<string, string>
  /** By the name in `use`: what is done in another way, or not at all. */
  remarks: Map<string, string>
}

/** The browser that a project is for, if it is not Chromium. */
export function otherEngine({ use }: FullProject): string | undefined {
  const engine = (use.browserName ?? use.defaultBrowserType ?? 'chromium') as string
  return engine === 'chromium' ? undefined : engine
}

/** What `check` throws, if it does: its first two lines, which are the fault and the remedy, as one. */
export function faultOf(check: () => unknown): string | undefined {
  try {
    check()
    return undefined
  } catch (error) {
    return messageOf(error)
      .split(/\s*\n\s*/, 2)
      .join('. ')
  }
}

function traceMode(trace: unknown): unknown {
  const mode = typeof trace === 'object' ? (trace as { mode?: string } | null)?.mode : trace
  if (typeof mode !== 'string' || ['on', 'off'].includes(mode)) return mode
  return mode.startsWith('retain') ? 'retain-on-failure' : 'on-first-retry'
}

export function translateUse(project: FullProject): Translation {
  const use: UseOptions = { ...(project.use.contextOptions as object), ...project.use }
  const launch = use.launchOptions ?? {}
  const [refusals, remarks] = [new Map<string, string>(), new Map<string, string>()]
  const options: Record<string, unknown> = defined({
    executablePath: launch.executablePath || undefined,
    launchArgs: launch.args,
    timeout: project.expect.timeout,
  })
  const { recordHar, recordVideo, strictSelectors } = use as Record<string, unknown>
  const onlyForContexts = defined({ recordHar, recordVideo, strictSelectors })
  const given = {
    headless: launch.headless ?? true,
    proxy: launch.proxy as unknown,
    ...Object.fromEntries(Object.entries(use).filter(([name]) => PLAYWRIGHTS.has(name))),
    contextOptions: Object.keys(onlyForContexts).length > 0 ? onlyForContexts : undefined,
    trace: traceMode(use.trace),
    slowMo: launch.slowMo || undefined,
  }
  for (const [name, value] of Object.entries(given)) {
    if (value == null || value === '') continue
    const rejection = faultOf(() => checkOptions({ [name]: value }))
    if (rejection === undefined) options[name] = value
    const fault = rejection?.startsWith('there is no option')
      ? faultOf(() => assertContextOptions({ [name]: value }, [], '`use`'))
      : rejection
    if (fault) (HARMLESS.has(name) || name === 'slowMo' ? remarks : refusals).set(name, fault)
  }

  // In Playwright, only the test's own time limits an action or a navigation.
  options.actionTimeout ??= 0
  options.navigationTimeout ??= 0
  if (use.viewport === null) remarks.set('viewport', 'A page always has a viewport, by default 1280x720.')
  if (use.channel ?? launch.channel)
    remarks.set(
      'channel',
      'Ridealong launches the first Chromium-based browser that it finds. `executablePath` picks one.',
    )
  for (const name of Object.keys(defined(launch)).filter((key) => !LAUNCH_OPTIONS.includes(key)))
    remarks.set(name, `\`launchOptions.${name}\` has no effect. Flags for the browser go in \`launchOptions.args\`.`)
  return { options, refusals, remarks }
}
