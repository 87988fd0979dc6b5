/** Attaches `chrome.debugger`, past what can be cleared away, and names what cannot. */
import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import { pause } from '../../../framework/shared/signal.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

const FOREIGN_FRAME = /chrome-extension:\/\/ URL of different extension/
/** A frame that has been removed takes a moment to go, and its extension may put it back. */
const ATTEMPTS = 20
const RETRY_MS = 100

interface PageNode {
  src?: unknown
  querySelectorAll(selector: string): Iterable<PageNode>
  remove(): void
}

/** Runs in the content script's world. Gives the origins of the frames that it has found. */
function findForeignFrames(remove: boolean): string[] {
  const page = globalThis as unknown as { document: PageNode; HTMLElement: new () => object }
  const inside = (root: PageNode): string[] =>
    [...root.querySelectorAll('*')].flatMap((element) => {
      const shadow = element instanceof page.HTMLElement && chrome.dom.openOrClosedShadowRoot(element as never)
      if (shadow) return inside(shadow as PageNode)
      const origin = 'contentWindow' in element && /^chrome-extension:\/\/[^/]+/.exec(String(element.src))?.[0]
      if (origin && remove) element.remove()
      return origin ? [origin] : []
    })
  return inside(page.document)
}

/** Only from a window of our own that no person works in: they may want their password manager's menu. */
async function clearForeignFrames(tab: OwnedTab): Promise<string[]> {
  const args: [boolean] = [!tab.lent && tab.settings.popups !== false]
  const search = (frameId: number): Promise<{ result?: string[] }[]> =>
    chrome.scripting.executeScript({
      target: { tabId: tab.id, frameIds: [frameId] },
      func: findForeignFrames,
      args,
      injectImmediately: true,
    })
  const outcomes = await Promise.race([Promise.allSettled([...tab.frames.keys()].map(search)), pause(RETRY_MS)])
  return (outcomes ?? []).flatMap((outcome) => (outcome.status === 'fulfilled' ? (outcome.value[0]?.result ?? []) : []))
}

function explain(refusal: string, origins: string[]): string[] {
  if (FOREIGN_FRAME.test(refusal)) {
    return [
      `Another extension, such as a password manager, has a frame in the page${origins[0] ? ` (${origins[0]})` : ''}. Chrome allows no debugger there.`,
      "Turn that extension off for this site, at chrome://extensions, or run this test with browser: 'launch'.",
    ]
  }
  if (/policy|Cannot attach to this target/i.test(refusal)) {
    return [
      `A policy of this browser forbids it: ${refusal}`,
      'See DeveloperToolsAvailability and ExtensionSettings at chrome://policy. Set `allowDebugger: false` to do without, or use a browser from `ridealong install-browser --force`.',
    ]
  }
  return [`Chrome says: ${refusal}`, 'It allows no debugger on its own pages or in its web store.']
}

/** `summary` is the first line of the error, if it fails. */
export async function attach(tab: OwnedTab, summary: string): Promise<void> {
  const origins: string[] = []
  for (let attempt = 1; ; attempt++) {
    try {
      return await chrome.debugger.attach({ tabId: tab.id }, '1.3')
    } catch (error) {
      const refusal = messageOf(error)
      // A tab that closes loses its debugger first.
      if (/No tab with/.test(refusal)) await tab.changed.until(() => tab.closedBecause, Date.now() + 2000)
      if (tab.closedBecause !== undefined) throw tab.closedError()
      if (attempt === ATTEMPTS || !FOREIGN_FRAME.test(refusal))
        throw new RidealongError('Unsupported', summary, ...explain(refusal, origins))
      origins.push(...(await clearForeignFrames(tab)))
      if (attempt > 1) await pause(RETRY_MS)
    }
  }
}
