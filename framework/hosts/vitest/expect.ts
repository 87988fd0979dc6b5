/** Vitest's `expect`, with what Playwright's has beyond it. Vitest's own is shared, and stays as it is. */
import { chai, expect as base, TestRunner, type ExpectStatic, type MatcherState } from 'vitest'
import { TIMEOUT_FLAG } from '../../core/matchers/define.ts'
import { checkOptionNames } from '../../core/options/arguments.ts'
import { DEFAULT_TIMEOUT } from '../../core/options/page-options.ts'
import type { FileSnapshotOptions } from '../../features/screenshots/file-snapshots.ts'
import { poll, type PollOptions } from './retrying.ts'
import { runningSession } from './test-session.ts'

/** `this` in a matcher of your own. `timeout` is the time that a retrying one should take. */
export type ExpectMatcherState = MatcherState & {
  /** In milliseconds. */
  timeout: number
}
/** What a matcher of your own returns. */
export interface MatcherReturnType {
  /** Whether the value matches, whatever `.not` says. */
  pass: boolean
  /** The text of the failure. */
  message: () => string
  /** The matcher's name. */
  name?: string
  /** What was found, for a diff. */
  actual?: unknown
  /** What was wanted, for a diff. */
  expected?: unknown
}

// oxlint-disable-next-line typescript/no-explicit-any -- so that a matcher need not annotate its parameters
type Any = any
type Matcher = (
  this: ExpectMatcherState,
  received: Any,
  ...args: Any[]
) => MatcherReturnType | Promise<MatcherReturnType>
/** Your own matchers, as methods of an assertion. */
type Calls<Own, Sync = void> = {
  [Name in keyof Own]: Own[Name] extends (received: never, ...args: infer Args) => infer Result
    ? (...args: Args) => Result extends Promise<unknown> ? Promise<void> : Sync
    : never
}
type Negatable<Own> = Own & { not: Own }
/** `toMatchSnapshot` for a picture. */
interface FileSnapshots {
  /** A PNG is compared with a baseline, as a picture. Any other value follows Vitest's rules. */
  toMatchSnapshot(name: string | readonly string[], options?: FileSnapshotOptions): void
  toMatchSnapshot(options: FileSnapshotOptions): void
}
type Message =
  | string
  | {
      /** Shown before each failure. By default none. */
      message?: string
    }

/** What `expect.configure()` takes. */
export interface ExpectSettings {
  /** Shown before each failure. By default none. */
  message?: string
  /** A failure lets the test go on. By default false. */
  soft?: boolean
  /** For retrying matchers, in milliseconds. By default that of a step. */
  timeout?: number
}

/** `Own` are the matchers that `extend` has added. */
export type Expect<Own = object> = {
  <T>(actual: T, message?: Message): Negatable<Calls<Own> & FileSnapshots> & ReturnType<typeof base<T>>
  /** A failure lets the test go on. */
  soft: Expect<Own>
  /** Calls `read` until its value passes the matcher. */
  poll<T>(
    read: () => T,
    options?: string | PollOptions,
  ): Negatable<Calls<Own, Promise<void>>> & ReturnType<typeof base.poll<T>>
  /** Adds matchers, and gives an `expect` that has their types. */
  extend<More extends Record<string, Matcher>>(matchers: More): Expect<Own & More>
  /** Gives an `expect` with other defaults. */
  configure(settings: ExpectSettings): Expect<Own>
  /** Stands for an array each of whose items equals `sample`, which may be a matcher such as `expect.any(Number)`. */
  arrayOf(sample: unknown): unknown
} & ExpectStatic

function withTimeout(matcher: Matcher): Matcher {
  return Object.assign(function (this: MatcherState, ...args: Parameters<Matcher>) {
    const given = this.assertion && (chai.util.flag(this.assertion, TIMEOUT_FLAG) as number | undefined)
    const timeout = given ?? runningSession()?.scope.timeout ?? DEFAULT_TIMEOUT
    return matcher.apply(Object.assign(this, { timeout }), args)
  }, matcher)
}

base.extend({
  arrayOf(received: unknown, sample: unknown) {
    const pass = Array.isArray(received) && received.every((item) => this.equals(item, sample, this.customTesters))
    return { pass, message: () => `expected ${this.utils.stringify(received)} to be an array of the sample` }
  },
})

function configured(settings: ExpectSettings): Expect {
  const { soft = false, timeout } = settings
  const more = {
    get soft(): Expect {
      return configured({ ...settings, soft: true })
    },
    poll(read: () => unknown, options?: string | PollOptions): unknown {
      const given = typeof options === 'string' ? { message: options } : options
      return poll(read, { message: settings.message, timeout, ...given }, soft)
    },
    extend(matchers: Record<string, Matcher>): Expect {
      const timed = Object.entries(matchers).map(([name, matcher]) => [name, withTimeout(matcher)] as const)
      base.extend(Object.fromEntries(timed) as never)
      return self
    },
    configure(changes: ExpectSettings): Expect {
      checkOptionNames('expect.configure()', changes, ['message', 'soft', 'timeout'])
      return configured({ ...settings, ...changes })
    },
  }
  const self: Expect = new Proxy(base as Expect, {
    get: (target, name): unknown => Reflect.get(Object.hasOwn(more, name) ? more : target, name),
    apply(_target, _this, [actual, given]: [unknown, Message?]): unknown {
      const message = (typeof given === 'object' ? given.message : given) ?? settings.message
      // A suite's hook has no test to fail later.
      const assertion = (soft && TestRunner.getCurrentTest() ? base.soft : base)(actual, message)
      if (timeout !== undefined) chai.util.flag(assertion, TIMEOUT_FLAG, timeout)
      return assertion
    },
  })
  return self
}

/**
 * Makes an assertion. Those on a page or a locator retry, and have to be awaited.
 * @example
 * await expect(page.getByRole('status')).toHaveText('Saved')
 */
export const expect: Expect = configured({})

type OwnOf<Expects> = Expects extends [Expect<infer Own>, ...infer Rest] ? Own & OwnOf<Rest> : object

/** One `expect` with the matchers of all. They are Vitest's to share, so only their types need joining. */
export function mergeExpects<Expects extends object[]>(..._expects: Expects): Expect<OwnOf<Expects>> {
  return expect as never
}
