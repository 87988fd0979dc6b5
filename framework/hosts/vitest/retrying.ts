/** The assertions that run a function of the spec's again and again: `toPass` and `expect.poll`. */
import { chai, expect, TestRunner, vi } from 'vitest'
import { assertionFailure, mustBeAwaited, requireAwait, TIMEOUT_FLAG } from '../../core/matchers/define.ts'
import { checkOptionNames } from '../../core/options/arguments.ts'
import { DEFAULT_TIMEOUT } from '../../core/options/page-options.ts'
import { migrated } from '../../core/options/playwright-config.ts'
import { CallSite } from '../../core/steps/call-site.ts'
import { formatDuration, hasCode, messageOf, RidealongError } from '../../shared/errors.ts'
import { pause } from '../../shared/signal.ts'
import type { Callable } from './fixture-table.ts'
import { supervision } from './supervision.ts'
import { runningSession, sessionOfTask } from './test-session.ts'
import { host, IN_WORKER, runningTask } from './test-state.ts'
import { limitOf } from './time-limit.ts'

export interface ToPassOptions {
  /** By default until 10 s before the test's time is up, so that the last failure is reported, and at least 20 s. */
  timeout?: number
  /** The pauses between tries, in milliseconds. The last one repeats. By default 100, 250, 500 and 1000. */
  intervals?: number[]
}

export interface PollOptions extends ToPassOptions {
  /** In milliseconds; 0 for no limit. By default that of a step. */
  timeout?: number
  /** One pause for all tries. */
  interval?: number
  /** Shown before the failure. By default none. */
  message?: string
}

/** Tries `body` until it passes, or with `negate` fails, and gives the last outcome. */
async function retry(
  body: () => unknown,
  { timeout, intervals = [100, 250, 500, 1000] }: ToPassOptions & { timeout: number },
  negate = false,
): Promise<PromiseSettledResult<unknown>> {
  if (!(timeout >= 0))
    throw new RidealongError('InvalidArgument', `a timeout is a number of milliseconds, not ${String(timeout)}`)
  const [deadline, ending] = [Date.now() + (timeout || Infinity), runningSession()?.scope.signal]
  for (let attempt = 0; ; attempt++) {
    const [outcome] = await Promise.allSettled([Promise.resolve().then(body)])
    const ended = ending?.aborted || (outcome.status === 'rejected' && hasCode(outcome.reason, 'TestEnded'))
    if ((outcome.status === 'fulfilled') !== negate || ended || Date.now() >= deadline) return outcome
    await pause(Math.min(intervals[attempt] ?? intervals.at(-1) ?? 0, deadline - Date.now()))
  }
}

function timeToPass(): number {
  // The debugger lifts the test's limit, and has a failure to show only if this still ends.
  const remaining = supervision.runBody ? 0 : (limitOf(runningTask())?.remaining ?? 0)
  return remaining === Infinity ? 0 : Math.max(20_000, Math.round(remaining / 1000 - 10) * 1000)
}

expect.extend({
  async toPass(body: unknown, given: ToPassOptions = {}) {
    if (typeof body !== 'function') throw new RidealongError('InvalidArgument', 'toPass() takes a function')
    checkOptionNames('toPass()', given, ['intervals', 'timeout'])
    const options = { ...migrated.project?.expect.toPass, ...given }
    const timeout =
      options.timeout ?? (chai.util.flag(this.assertion, TIMEOUT_FLAG) as number | undefined) ?? timeToPass()
    const outcome = await retry(body as () => unknown, { ...options, timeout }, this.isNot)
    const last =
      outcome.status === 'fulfilled' ? 'it still passed' : `the last try failed: ${messageOf(outcome.reason)}`
    return {
      pass: outcome.status === 'fulfilled',
      message: () =>
        `expect(function)${this.isNot ? '.not' : ''}.toPass() was not met within ${formatDuration(timeout)}; ${last}`,
    }
  },
})

requireAwait('toPass', (assertion) => {
  const test = chai.util.flag(assertion, 'vitest-test') as object | undefined
  const session = sessionOfTask(test ?? runningTask())
  return session && { scope: session.scope, title: 'expect(function).toPass()' }
})

function callAt(root: unknown, path: string[], args: unknown[]): unknown {
  const owner = path.slice(0, -1).reduce((object, key) => Reflect.get(object as object, key), root) as object
  return (Reflect.get(owner, path.at(-1)!) as Callable).apply(owner, args)
}

/** Vitest's own has one interval, cannot be soft, and does not work in `beforeAll`. */
export function poll(read: () => unknown, options: PollOptions, soft: boolean): unknown {
  if (typeof read !== 'function') throw new RidealongError('InvalidArgument', 'expect.poll() takes a function')
  checkOptionNames('expect.poll()', options, ['interval', 'intervals', 'message', 'timeout'])
  const [scope, usual] = [runningSession()?.scope, host.config?.expect?.poll]
  const { message, interval = usual?.interval, timeout = usual?.timeout ?? scope?.timeout ?? DEFAULT_TIMEOUT } = options
  const intervals = options.intervals ?? (interval === undefined ? undefined : [interval])

  function assert(path: string[], args: unknown[]): unknown {
    // Vitest knows how to poll for a snapshot, and under its fake timers, and what cannot be polled for.
    if ((IN_WORKER && vi.isFakeTimers()) || /snapshot|throw|resolves|rejects/i.test(path.join()))
      return callAt(expect.poll(read, { message, interval, timeout }), path, args)
    const [site, title] = [new CallSite(), `expect.poll(function).${path.join('.')}()`]
    const check = async (): Promise<void> => {
      const outcome = await retry(async () => callAt(expect(await read(), message), path, args), { timeout, intervals })
      if (outcome.status === 'fulfilled') return
      const { actual, expected, showDiff } = Object(outcome.reason) as Record<string, unknown>
      const summary = `${title} was not met within ${formatDuration(timeout)}`
      throw site.blame(
        assertionFailure(summary, [messageOf(outcome.reason)], showDiff ? { actual, expected } : undefined),
      )
    }
    const result = scope ? scope.step(title, check, 'assertion', site) : check()
    const softened = soft && TestRunner.getCurrentTest() ? result.catch((error: Error) => softly(error)) : result
    return scope ? mustBeAwaited(softened, scope, { title, site }) : softened
  }

  const chain = (path: string[]): unknown =>
    new Proxy(() => undefined, {
      get: (_target, key) => (typeof key === 'string' && key !== 'then' ? chain([...path, key]) : undefined),
      apply: (_target, _this, args) => assert(path, args),
    })
  return chain([])
}

/** Fails the test with `error`, and lets it go on. */
function softly(error: Error): void {
  expect.soft(error).toSatisfy(() => {
    throw error
  })
}
