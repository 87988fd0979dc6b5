import type { Pages } from './context.ts'
import type { Page } from './page.ts'

const PATIENCE_MS = 5 * 60_000

/** Waits for the user to lend one of their own tabs in the extension's popup. Closing the page gives it back. */
export async function borrowPage(pages: Pages, purpose: string, signal: AbortSignal): Promise<Page> {
  // Those hooks cannot be taken out again, and would keep the tab from its user's real clipboard.
  const { input: _input, ...settings } = pages.settings
  const { allowOrigins } = pages.options
  const withdraw = (): void => void Promise.allSettled([pages.lease.send('tab.withdraw', {})])
  signal.throwIfAborted()
  signal.addEventListener('abort', withdraw)
  const { tab } = await pages.lease
    .send('tab.borrow', { purpose, timeout: PATIENCE_MS, settings, allowOrigins })
    .finally(() => signal.removeEventListener('abort', withdraw))
  return pages.adopt(tab)
}
