/** Has the person at the terminal sign in again, while the run waits. */
import { redactor } from '../../core/secrets/redactor.ts'
import type { HubClient } from '../../driver/hub/client.ts'
import { TARGET } from '../../driver/tab/target.ts'
import { STATE } from '../../fixtures/page/context.ts'
import type { Page } from '../../fixtures/page/page.ts'
import { hasCode, RidealongError } from '../../shared/errors.ts'
import { pause } from '../../shared/signal.ts'
import type { TimeLimit } from './time-limit.ts'

const PATIENCE_MINUTES = 10
const LOOK_MS = 250

async function showAndWait(page: Page, isDone: () => Promise<boolean>): Promise<void> {
  const { tab } = page[TARGET]
  const place = redactor.text(tab.url.split('?')[0]!)
  console.warn(
    `You are signed out. Sign in at ${place}, in the window that has come to the front. The run then goes on.`,
  )
  // A person gets the browser's own dialogs and popups.
  const { dialogs, popups } = page.context()[STATE].settings
  await tab.configure({ dialogs: false, popups: false })
  await tab.send('tab.present', {})
  for (const deadline = Date.now() + PATIENCE_MINUTES * 60_000; ; await pause(LOOK_MS)) {
    // The page may be in the middle of a navigation, or on a site that the run keeps out of.
    const [done] = await Promise.allSettled([isDone()])
    if (done.status === 'fulfilled' && done.value) return tab.configure({ dialogs, popups })
    if (!tab.closed && Date.now() < deadline) continue
    const cause = tab.closed ? 'Its window was closed.' : `The run has waited ${PATIENCE_MINUTES} minutes.`
    throw new RidealongError(
      'SignedOut',
      `nobody has signed in at ${place}`,
      cause,
      'Sign in, and run the tests again.',
    )
  }
}

/** Workers take turns, so that the person sees one window. The time is not counted against the test. */
export async function askPerson(
  page: Page,
  isDone: () => Promise<boolean>,
  hub: HubClient,
  limit: TimeLimit | undefined,
): Promise<void> {
  const { tab } = page[TARGET]
  const [start, timeout = 0] = [Date.now(), limit?.timeout]
  const key = `signing in to ${tab.lease.browser.id}`
  limit?.set(0)
  await hub.call('hub.claim', { key })
  try {
    // They may have signed in for another worker meanwhile.
    if (tab.askedUrl !== undefined) await page.goto(tab.askedUrl).catch(unlessKeptOut)
    if (!(await isDone())) await showAndWait(page, isDone)
  } finally {
    limit?.set(timeout && timeout + Date.now() - start)
    await hub.call('hub.publish', { key })
  }
}

/** The sign-in page may be outside `allowOrigins`. */
function unlessKeptOut(error: unknown): void {
  if (!hasCode(error, 'OriginNotAllowed')) throw error
}
