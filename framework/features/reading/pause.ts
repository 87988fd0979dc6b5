import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { hasDisplay } from '../../driver/launch/display.ts'
import { isCI } from '../../driver/launch/mode.ts'
import type { Target } from '../../driver/tab/target.ts'
import { hasCode, RidealongError } from '../../shared/errors.ts'
import { FOREVER } from '../../shared/signal.ts'
import { popupMode } from '../emulation/popup-mode.ts'
import { unsolvedCaptchas } from './captchas.ts'

export interface PauseOptions extends TimeoutOptions {
  /** What the bar asks of the person. */
  message?: string
}

const VERB = 'pause'

async function showBar(page: Target, message: string, timeout: number): Promise<void> {
  const { tab } = page
  for (const deadline = Date.now() + timeout; ;) {
    const left = Math.min(Math.max(deadline - Date.now(), 1), FOREVER)
    const { url } = tab
    try {
      return await page.send(VERB, 'page.pause', { message }, { timeout: left })
    } catch (error) {
      // The person may sign in at a site that the run keeps out of. The bar is back when they are.
      if (!hasCode(error, 'OriginNotAllowed') || !(await tab.until(() => tab.url !== url || undefined, left)))
        throw error
    }
  }
}

export function pause(page: Target, { message, timeout = 0 }: PauseOptions = {}): Promise<void> {
  const { tab } = page
  return page.step(VERB, async () => {
    if (isCI() || (tab.lease.browser.throwaway && !hasDisplay())) {
      throw new RidealongError(
        'Unsupported',
        `page.pause() waits for a person, and ${isCI() ? 'CI has none' : 'this browser is on no screen'}`,
        'Remove it, or call it only where someone is watching.',
      )
    }
    const [captcha] = await unsolvedCaptchas(page)
    const asked = message ?? (captcha ? `Solve the ${captcha}, then resume.` : 'The page is yours until you resume.')
    const { supervisor } = tab.scope
    const hint = "The test's own timeout runs on: --test-timeout=0 lifts it, as does `ridealong debug`."
    if (!supervisor) console.warn(redactor.text(`Paused at ${tab.url}. Press Resume in that window.\n${hint}`))

    // A person gets the browser's own dialogs and popups.
    await tab.configure({ dialogs: false, popups: false })
    try {
      if (supervisor) await supervisor.pause(message ?? (captcha && `Solve the ${captcha}, then continue.`))
      else await showBar(page, `Ridealong is paused. ${asked}`, tab.timeoutOf({ timeout }))
    } finally {
      if (!tab.closed) await tab.configure({ dialogs: true, popups: popupMode(tab) })
    }
  })
}
