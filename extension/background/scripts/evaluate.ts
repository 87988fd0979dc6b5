import { hasCode, RidealongError } from '../../../framework/shared/errors.ts'
import type { Params, Result } from '../../../framework/shared/protocol/commands/index.ts'
import type { Evaluated } from '../../../framework/shared/protocol/commands/tab.ts'
import { randomToken } from '../../../framework/shared/protocol/handshake.ts'
import { FOREVER, pause } from '../../../framework/shared/signal.ts'
import { GRACE_MS } from '../../shared/port-messages.ts'
import { HOOKS_KEY } from '../../shared/world-keys.ts'
import { DocumentGone, navigatedAway } from '../documents/document-port.ts'
import { onDocumentMessage } from '../documents/documents.ts'
import { FrameHop, withFramePath } from '../documents/frame-routing.ts'
import { syncFrames } from '../documents/frame-sync.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'

/** Chrome hides the API until the user turns on "Allow User Scripts" for the extension. */
export async function canRunUserScripts(): Promise<boolean> {
  try {
    await chrome.userScripts.getScripts({ ids: [] })
    return true
  } catch {
    return false
  }
}

/** For each function that is being sent, whether the page has begun to run it. */
const begun = new Map<string, boolean>()
onDocumentMessage('evaluate.begun', (token: string) => {
  if (begun.has(token)) begun.set(token, true)
})

/** For each, what to call when the port has brought all that the function logged or sent. */
const endings = new Map<string, () => void>()
onDocumentMessage('evaluate.ended', (token: string) => endings.get(token)?.())

/** A user script is not subject to the page's Content Security Policy. */
async function asUserScript(
  tab: OwnedTab,
  { port, target }: FrameHop,
  token: string,
  source: string,
): Promise<Evaluated> {
  const code = `globalThis[Symbol.for('${HOOKS_KEY}')].evaluate('${token}', ${source})`
  const running = chrome.userScripts.execute<Evaluated | null>({
    target: { tabId: tab.id, documentIds: [port.documentId] },
    world: 'MAIN',
    injectImmediately: true,
    js: [{ code }],
  })
  begun.set(token, false)
  const ended = new Promise<void>((resolve) => endings.set(token, resolve))
  try {
    // The answer and the port's closing travel apart, so a function that returns and navigates needs a moment's grace.
    const [outcome] = await Promise.race([running.catch(() => []), port.closed.then(() => pause(100)).then(() => [])])
    if (outcome?.result) {
      await Promise.race([ended, port.closed, pause(GRACE_MS)])
      return outcome.result
    }
    // Once the port has closed, all that the document had to say has been heard.
    const closed = await Promise.race([port.closed.then(() => true), pause(GRACE_MS)])
    if (begun.get(token)) throw navigatedAway(target.title)
    if (closed) throw new DocumentGone()
    throw new RidealongError(
      'Unsupported',
      `could not ${target.title}: this document runs no scripts, as in a sandboxed frame`,
    )
  } finally {
    begun.delete(token)
    endings.delete(token)
  }
}

async function byEval({ port, target }: FrameHop, token: string, source: string): Promise<Evaluated> {
  try {
    // The function may take as long as the test has, as in Playwright.
    const unhurried = new FrameHop(port, { ...target, query: [] }, Date.now() + FOREVER)
    return (await unhurried.call('world.call', { name: 'evaluate', args: { token, source } })) as Evaluated
  } catch (error) {
    if (!hasCode(error, 'EvaluateFailed') || !/Content Security Policy|Trusted ?(?:Type|Script)/.test(error.message))
      throw error
    throw new RidealongError(
      'EvaluateFailed',
      `could not ${target.title}: the page's Content Security Policy forbids eval`,
      'Turn on "Allow User Scripts" in the details of the Ridealong extension, at chrome://extensions.',
    )
  }
}

let userScripts = false

export function evaluate(
  tab: OwnedTab,
  { elements, source, ...target }: Params<'tab.evaluate'>,
): Promise<Result<'tab.evaluate'>> {
  return withFramePath(tab, target, async ({ last }) => {
    const token = randomToken()
    if (elements !== 'none') await last.call('element.lend', { token, all: elements === 'all' })
    // The user can turn it off again, except in a launched browser.
    if (!userScripts || !tab.client.throwaway) userScripts = await canRunUserScripts()
    const outcome = await (userScripts ? asUserScript(tab, last, token, source) : byEval(last, token, source))
    // The function may have removed a frame, which the spec's next line expects to be gone.
    if (tab.frames.size > 1 && !tab.navigating.has(TOP_FRAME)) await syncFrames(tab)
    return { ...outcome, frame: last.port.frameId }
  })
}
