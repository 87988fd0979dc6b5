import { listen } from '../../shared/lasting-listeners.ts'
import type { ContentStep } from '../commands/step.ts'
import { after, nextTask, sleep } from './clock.ts'

/** Some changes announce themselves in no way: a value set by script, a style sheet, the inside of a shadow root. */
const UNANNOUNCED_MS = 20
/** A probe that takes longer than this rests for as long as it ran, so that the page keeps half of its time. */
const CHEAP_PROBE_MS = 4

const waiters = new Set<() => void>()
const wake = (): void => waiters.forEach((waiter) => waiter())
const observer = new MutationObserver(wake)

for (const type of ['input', 'change', 'focusin', 'transitionend', 'animationend', 'toggle'] as const) {
  listen(window, type, wake)
}

/** Resolves when the page may have changed, and after `ms` at the latest. */
export async function nextChange(ms: number): Promise<void> {
  await new Promise<void>((resolve) => {
    const done = (): void => {
      cancel()
      waiters.delete(done)
      if (waiters.size === 0) observer.disconnect()
      resolve()
    }
    const cancel = after(ms, done)
    if (waiters.size === 0)
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true })
    waiters.add(done)
  })
  // An observer runs in the middle of the page's own task, which should finish first.
  await nextTask()
}

/** The first value other than `undefined` that `probe` gives, now or after a change; `undefined` at the deadline. */
export async function waitFor<T>(
  step: ContentStep,
  probe: () => T | undefined | Promise<T | undefined>,
): Promise<T | undefined> {
  for (;;) {
    step.assertWanted()
    const start = performance.now()
    const pending = probe()
    const cost = performance.now() - start
    const value = await pending
    const left = step.deadline - Date.now()
    if (value !== undefined || left <= 0) return value
    await (cost > CHEAP_PROBE_MS ? sleep(Math.min(cost, left)) : nextChange(Math.min(UNANNOUNCED_MS, left)))
  }
}
