import { chai, expect, TestRunner } from 'vitest'
import { requireAwait } from '../../core/matchers/define.ts'
import { formatDuration, messageOf, RidealongError } from '../../shared/errors.ts'
import { pause } from '../../shared/signal.ts'
import { sessionOfTask } from './test-session.ts'

export interface ToPassOptions {
  /** By default 20 s, so that the last failure is reported before the test's own time is up. */
  timeout?: number
  /** The pauses between tries, in milliseconds. The last one repeats. */
  intervals?: number[]
}

/** Playwright's way to retry a block of steps as a whole. */
expect.extend({
  async toPass(body: unknown, { timeout = 20_000, intervals = [100, 250, 500, 1000] }: ToPassOptions = {}) {
    if (typeof body !== 'function') throw new RidealongError('InvalidArgument', 'toPass() takes a function')
    const deadline = Date.now() + (timeout || Number.POSITIVE_INFINITY)
    for (let attempt = 0; ; attempt++) {
      const [outcome] = await Promise.allSettled([Promise.resolve().then(body as () => unknown)])
      const pass = outcome.status === 'fulfilled'
      const rest = intervals[attempt] ?? intervals.at(-1) ?? 0
      const ended = !pass && (outcome.reason as RidealongError | undefined)?.code === 'TestEnded'
      if (pass !== Boolean(this.isNot) || ended || Date.now() + rest >= deadline) {
        const last = pass ? 'it still passed' : `the last try failed: ${messageOf(outcome.reason)}`
        return {
          pass,
          message: () =>
            `expect(function)${this.isNot ? '.not' : ''}.toPass() was not met within ${formatDuration(timeout)}; ${last}`,
        }
      }
      await pause(rest)
    }
  },
})

requireAwait('toPass', (assertion) => {
  const session = sessionOfTask(
    (chai.util.flag(assertion, 'vitest-test') as object | undefined) ?? TestRunner.getCurrentTest(),
  )
  return session && { scope: session.scope, title: 'expect(function).toPass()' }
})
