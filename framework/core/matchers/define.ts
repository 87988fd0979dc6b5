import { chai, expect, type MatcherState } from 'vitest'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import { CallSite } from '../steps/call-site.ts'
import type { Scope } from '../steps/scope.ts'
import { readArguments } from './signatures.ts'

export interface Subject {
  readonly scope: Scope
  /** How a message names it. */
  readonly description: string
}

export interface MatcherCall<S> {
  subject: S
  negate: boolean
  /** `expect(getByRole('button')).not.toBeVisible()` */
  title: string
  state: MatcherState
  site: CallSite
}

/** Resolves if the assertion holds, and otherwise throws: normally what `assertionFailure` gives. */
export type Matcher<S> = (call: MatcherCall<S>, ...args: never[]) => Promise<void>

/** With `diff`, Vitest shows the two side by side. */
export function assertionFailure(
  summary: string,
  details: (string | undefined)[],
  diff?: { actual: unknown; expected: unknown },
): Error {
  const lines = details.flatMap((detail) => detail?.split('\n') ?? [])
  const error = new Error([summary, ...lines.map((line) => `  ${line}`)].join('\n'))
  return Object.assign(error, { name: 'AssertionError' }, diff && { ...diff, showDiff: true })
}

/** The value that each failed assertion has found. */
export const foundBy: WeakMap<Error, unknown> = new WeakMap()

/** A matcher written for Playwright reads this when one that it calls has failed. It is hidden, so that it is not printed. */
function withMatcherResult(error: unknown, result: object): unknown {
  if (!(error instanceof Error) || error.name !== 'AssertionError') return error
  const value = { ...result, actual: foundBy.get(error), message: error.message }
  return Object.defineProperty(error, 'matcherResult', { get: () => value, configurable: true })
}

/** Chai's flag for the time that `expect.configure` gives an assertion. */
export const TIMEOUT_FLAG = 'ridealong-timeout'

function unlessAborted(signal: AbortSignal | undefined, check: () => Promise<void>): Promise<void> {
  if (!signal) return check()
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(assertionFailure(`the assertion was aborted: ${messageOf(signal.reason)}`, []))
    if (signal.aborted) return abort()
    signal.addEventListener('abort', abort)
    check()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort))
  })
}

/** Stands for `promise`, and tells when someone takes it up. */
function watched<T>(promise: PromiseLike<T>, onTaken: () => void): Promise<T> {
  const take = (): Promise<T> => {
    onTaken()
    return Promise.resolve(promise)
  }
  return {
    // oxlint-disable-next-line unicorn/no-thenable -- `await` calls `then` on anything but a native promise
    then: (resolve, reject) => take().then(resolve, reject),
    catch: (reject) => take().catch(reject),
    finally: (after) => take().finally(after),
    [Symbol.toStringTag]: 'Promise',
  }
}

/** Has `scope` fail its test if nobody takes `result` up. */
export function mustBeAwaited<T>(
  result: Promise<T>,
  scope: Scope,
  entry: { title: string; site: CallSite },
): Promise<T> {
  scope.unawaited.add(entry)
  // The test then fails for that at its end, and not the whole run for a stray rejection.
  void Promise.allSettled([result])
  return watched(result, () => scope.unawaited.delete(entry))
}

/** Notes where the matcher is called, and has its scope fail the test if nobody awaits it. */
export function requireAwait(
  name: string,
  describe: (assertion: Chai.Assertion) => { scope: Scope; title: string } | undefined,
): void {
  chai.util.overwriteMethod(chai.Assertion.prototype, name, (original: (...args: unknown[]) => PromiseLike<void>) => {
    return function ridealongMatcher(this: Chai.Assertion, ...args: unknown[]): PromiseLike<void> {
      const site = new CallSite()
      chai.util.flag(this, 'ridealong', site)
      const call = describe(this)
      const result = Promise.resolve(original.apply(this, args))
      return call ? mustBeAwaited(result, call.scope, { title: call.title, site }) : result
    }
  })
}

/**
 * Adds retrying matchers for one kind of subject. Each call is a step that points at the spec's line, and fails its
 * test if it is not awaited. `kind` completes "takes …" for a subject that `subjectOf` does not know.
 */
export function defineMatchers<S extends Subject>(
  kind: string,
  subjectOf: (received: unknown) => S | undefined,
  matchers: Record<string, Matcher<S>>,
): void {
  const { flag } = chai.util
  for (const [name, matcher] of Object.entries(matchers)) {
    const titleOf = (subject: S, negate: boolean): string =>
      `expect(${subject.description})${negate ? '.not' : ''}.${name}()`

    expect.extend({
      async [name](this: MatcherState, received: unknown, ...given: unknown[]) {
        const site = (flag(this.assertion, 'ridealong') as CallSite | undefined) ?? new CallSite()
        const subject = subjectOf(received)
        if (!subject) {
          const remedy =
            received instanceof Promise
              ? 'Do not await or call anything on it: the matcher does the waiting.'
              : undefined
          throw site.blame(new RidealongError('InvalidArgument', `${name}() takes ${kind}`, remedy))
        }
        const negate = Boolean(this.isNot)
        const title = titleOf(subject, negate)
        const label = flag(this.assertion, 'message') as string | undefined
        const call = { subject, negate, title: label ? `${label}: ${title}` : title, state: this, site }
        const run = (): Promise<void> => {
          const { args, signal } = readArguments(name, given, flag(this.assertion, TIMEOUT_FLAG) as number | undefined)
          return unlessAborted(signal, () => matcher(call, ...(args as never[])))
        }
        await subject.scope.step(title, run, 'assertion', site, subject).catch((error: unknown) => {
          throw withMatcherResult(error, { name, pass: negate, expected: given[0] })
        })
        return { pass: !negate, message: () => title }
      },
    })

    requireAwait(name, (assertion) => {
      const subject = subjectOf(flag(assertion, 'object'))
      return subject && { scope: subject.scope, title: titleOf(subject, Boolean(flag(assertion, 'negate'))) }
    })
  }
}
