/** What a spec's own CDP session may send. It shares the tab's debugger, which can reach the whole profile. */
import { RidealongError } from '../../../framework/shared/errors.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

/** Each stands for whole method names. */
function methods(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`)
}

/** Ridealong's own state in the shared session, and what to use instead. */
const OURS: [RegExp, string][] = [
  [methods('Fetch\\..*', 'Network\\.setRequestInterception'), 'Use page.route().'],
  [methods('Target\\.(?!getTargetInfo$).*'), 'Open a session for each page.'],
]

/** These change how the tab behaves, and read nothing from its documents. */
const BLIND = methods(
  'Emulation\\.(?!setTimezoneOverride$|setLocaleOverride$).*',
  'Network\\.(?:disable|emulateNetworkConditions(?:ByRule)?|overrideNetworkState|setBlockedURLs|setBypassServiceWorker|setCacheDisabled|setUserAgentOverride)',
  'Performance\\..*',
)

/** These reach the tab's documents and nothing else. A list of the others would be out of date with the next Chrome. */
const WITHIN_TAB = methods(
  '(?:Accessibility|Animation|Audits|CSS|DOM|DOMDebugger|DOMSnapshot|Debugger|Input|Log|Overlay|PerformanceTimeline|Runtime|WebAudio|WebAuthn)\\..*',
  'IO\\.(?:close|read)',
  'Network\\.(?:enable|getRequestPostData|getResponseBody|setExtraHTTPHeaders)',
  'Page\\.(?:(?:add|remove)ScriptToEvaluateOnNewDocument|captureScreenshot|captureSnapshot|createIsolatedWorld|disable|enable|getAppManifest|getFrameTree|getLayoutMetrics|getNavigationHistory|navigate|printToPDF|reload|screencastFrameAck|setBypassCSP|setLifecycleEventsEnabled|setWebLifecycleState|startScreencast|stopLoading|stopScreencast)',
  'Target\\.getTargetInfo',
)

/** These would act on documents that are yet to come, whatever their origin. */
const LASTING = methods('Debugger\\..*', 'Page\\.addScriptToEvaluateOn.*', 'Runtime\\.addBinding', 'WebAuthn\\..*')

/** The first URL in the tab that `allowOrigins` rules out. The browser is asked, since a frame may just have come. */
async function forbiddenUrl(tab: OwnedTab): Promise<string | undefined> {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: tab.id })) ?? []
  return frames.map(({ url }) => url).find((url) => !url.startsWith('data:') && !tab.allows(url))
}

export async function mayHear(tab: OwnedTab): Promise<boolean> {
  return !tab.allowOrigins || (await forbiddenUrl(tab)) === undefined
}

/** Throws unless every document in the tab is within `allowOrigins`. Returns at once for a method that reads none. */
export async function assertDocumentsAllowed(tab: OwnedTab, method: string): Promise<void> {
  const url = tab.allowOrigins && !BLIND.test(method) ? await forbiddenUrl(tab) : undefined
  if (url !== undefined) tab.assertAllowed(url)
}

export function assertMaySend(tab: OwnedTab, method: string, params: Record<string, unknown> = {}): void {
  const refuse = (...details: string[]): never => {
    throw new RidealongError('Unsupported', `a CDP session may not send ${method}`, ...details)
  }
  const instead = OURS.find(([pattern]) => pattern.test(method))?.[1]
  if (instead) refuse("It shares the page's one debugger with Ridealong, which needs that domain.", instead)
  if (BLIND.test(method) || (tab.client.throwaway && !tab.allowOrigins)) return

  const limit = tab.client.throwaway ? '`allowOrigins`' : "this run's tabs, in an attached browser"
  const remedy = tab.client.throwaway ? 'Remove `allowOrigins` for this suite.' : "Use browser: 'launch'."
  // With `targetId` it tells of any tab, and with `commands` a key uses the person's clipboard.
  if (!WITHIN_TAB.test(method) || 'targetId' in params || 'commands' in params)
    refuse(`It could reach past ${limit}.`, remedy)
  if (tab.allowOrigins && LASTING.test(method))
    refuse('It would hold for later documents too, past `allowOrigins`.', 'Remove that option for this suite.')
  if (method !== 'Page.navigate') return
  const url = String(params.url)
  if (!/^https?:|^about:blank$/.test(url)) refuse('It may go only to http and https URLs.')
  tab.assertAllowed(url)
}
