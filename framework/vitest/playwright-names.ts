/** What Playwright's `test` has and Vitest's lacks, so that a spec moves over as it is. */
import { TestRunner, type TestAPI } from 'vitest'
import { lacking } from '../page/playwright/lacking.ts'
import { rideOfTask } from './ride.ts'

/** The fixtures that Playwright's conditions usually read. */
export const CONSTANT_FIXTURES = { browserName: 'chromium', isMobile: false }

type Condition = boolean | ((fixtures: typeof CONSTANT_FIXTURES) => boolean)
type Skip<Api> = Api & ((condition?: Condition, reason?: string) => void)
interface SuiteSettings {
  /** Has no effect: the tests of a file run in order, and files side by side. */
  mode?: 'default' | 'parallel' | 'serial'
  retries?: number
  timeout?: number
}
type Describe<Api> = Api & { configure(settings: SuiteSettings): void; serial: Api; parallel: Api; fixme: Api }

export interface PlaywrightNames<Context> {
  /** Groups the steps of `body` under a title. */
  step<T>(title: string, body: () => T | Promise<T>): Promise<T>
  /** Another name for `override`. */
  use: TestAPI<Context>['override']
  /** With a title, a skipped test. With a condition or nothing, skips the running test or the rest of the suite. */
  skip: Skip<TestAPI<Context>['skip']>
  fixme: Skip<TestAPI<Context>['skip']>
  fail: TestAPI<Context>['fails']
  describe: Describe<TestAPI<Context>['describe']>
  /** For the tests of the suite that follow. A running test's time cannot be made longer. */
  setTimeout(timeout: number): void
  /** Has no effect. Give the test a `timeout`. */
  slow(condition?: Condition, reason?: string): void
}

type Callable = (...args: unknown[]) => unknown

/** A function that has all the properties of `base`, and `more`. Vitest's own are shared, and stay as they are. */
function derive<Base extends object>(base: Base, more: object, call: Callable = base as Callable): Base {
  const derived = Object.setPrototypeOf((...args: unknown[]) => call(...args), base) as Base
  return Object.defineProperties(derived, Object.getOwnPropertyDescriptors(more))
}

async function step<T>(title: string, body: () => T | Promise<T>): Promise<T> {
  const task = TestRunner.getCurrentTest()
  // Among concurrent tests, the current one may be another.
  const ride = task?.concurrent ? undefined : rideOfTask(task)
  return ride ? ride.scope.step(title, body, 'group') : body()
}

function configure({ retries, timeout }: SuiteSettings): void {
  const settings = { ...(retries !== undefined && { retry: retries }), ...(timeout !== undefined && { timeout }) }
  Object.assign(TestRunner.getCurrentSuite().options ?? {}, settings)
}

function setTimeout(timeout: number): void {
  const running = TestRunner.getCurrentTest()
  if (!running) return configure({ timeout })
  if (timeout === 0 || timeout > running.timeout) {
    throw lacking('test.setTimeout() inside a test', `Write test('title', { timeout: ${timeout} }, async () => { … }).`)
  }
}

function skipOf<Context>(api: TestAPI<Context>): object {
  return derive(api.skip, {}, (...args) => {
    if (typeof args[0] === 'string') return (api.skip as Callable)(...args)
    const [condition, reason] = args as [Condition | undefined, string | undefined]
    if (args.length > 0 && !(typeof condition === 'function' ? condition(CONSTANT_FIXTURES) : condition))
      return undefined
    const running = TestRunner.getCurrentTest()
    return running ? running.context.skip(reason) : api.beforeEach(({ skip }) => skip(reason))
  })
}

export function withPlaywrightNames<Context>(api: TestAPI<Context>): PlaywrightNames<Context> & TestAPI<Context> {
  const { describe } = api
  // Playwright lets a suite go without a title.
  const titled: Callable = (...args) =>
    (describe as Callable)(...(args.length === 1 && typeof args[0] === 'function' ? ['', ...args] : args))
  return derive(api, {
    step,
    use: api.override.bind(api),
    skip: skipOf(api),
    fixme: skipOf(api),
    fail: api.fails,
    describe: derive(describe, { configure, serial: describe, parallel: describe, fixme: describe.skip }, titled),
    setTimeout,
    slow: () => undefined,
    info: () => {
      throw lacking('test.info()', "Take `task` or `annotate` from the test's first argument.")
    },
    extend: (...args: unknown[]) => withPlaywrightNames((api.extend as Callable)(...args) as TestAPI),
  }) as PlaywrightNames<Context> & TestAPI<Context>
}
