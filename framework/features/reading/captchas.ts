import type { Step } from '../../core/steps/scope.ts'
import type { Target } from '../../driver/tab/target.ts'
import { hasCode } from '../../shared/errors.ts'

const LOOK_MS = 300

function hasWaitedInVain({ kind, error }: Step): boolean {
  if (kind === 'assertion' && error instanceof Error && error.name === 'AssertionError') return true
  return kind === 'action' && hasCode(error, 'ElementCovered', 'ElementNotFound', 'ElementNotReady', 'Timeout')
}

/** The names of the captchas that wait for a person. None if the page cannot be asked. */
export async function unsolvedCaptchas(page: Target): Promise<string[]> {
  const [asked] = await Promise.allSettled([
    page.send('look for a captcha in', 'page.captchas', {}, { timeout: LOOK_MS }),
  ])
  return asked.status === 'fulfilled' ? asked.value.filter(({ solved }) => !solved).map(({ name }) => name) : []
}

/** From now on, a step that fails while the page shows a captcha says so. */
export function nameCaptchasInFailures(page: Target): void {
  async function explain(error: Error): Promise<void> {
    const names = await unsolvedCaptchas(page)
    const cause = `\n  The page shows a captcha: ${names.join(', ')}. Ridealong solves none.`
    if (names.length === 0 || error.message.includes(cause)) return
    const { message, stack } = error
    error.message += `${cause}\n  Let a person do it, with \`await page.pause()\`, or turn it off for tests.`
    error.stack = stack?.replace(message, () => error.message)
  }
  const observer = { ended: (step: Step) => (hasWaitedInVain(step) ? explain(step.error as Error) : undefined) }
  page.scope.observers.add(observer)
  page.tab.on('closed', () => page.scope.observers.delete(observer))
}
