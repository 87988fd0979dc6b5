/** The types of what Playwright's `test` has and Vitest's lacks. */
import type { TestAPI, TestContext, TestOptions } from 'vitest'
import type { TestInfo } from './test-info.ts'

/** The fixtures that Playwright's conditions usually read. */
export const CONSTANT_FIXTURES = { browserName: 'chromium', isMobile: false }

export type Condition = boolean | ((fixtures: typeof CONSTANT_FIXTURES) => boolean)
type Conditional = (condition?: Condition, reason?: string) => void
type Body<Context> = (fixtures: Context & TestContext, testInfo: TestInfo) => unknown
interface Details extends TestOptions {
  /** Added to the title, where `vitest -t` finds it. */
  tag?: string | string[]
  /** Has no effect. */
  annotation?: object
}
interface Declare<Context> {
  (title: string, body: Body<Context>): void
  (title: string, details: Details, body: Body<Context>): void
}
interface Hook<Context> {
  (body: Body<Context>): void
  (title: string, body: Body<Context>): void
}
export interface SuiteSettings {
  /** Has no effect: the tests of a file run in order, and files side by side. */
  mode?: 'default' | 'parallel' | 'serial'
  retries?: number
  timeout?: number
}
type Suite<Api> = Api & ((body: () => void) => void) & ((title: string, details: Details, body: () => void) => void)
type Describe<Api> = Suite<Api> & { configure(settings: SuiteSettings): void } & Record<
    'serial' | 'parallel' | 'fixme',
    Suite<Api>
  >
type SuiteHook = (title: string, body: () => unknown) => void

type Setup<Value, Context> = (
  fixtures: Context & TestContext,
  use: (value: Value) => Promise<void>,
  testInfo: TestInfo,
) => unknown
type Settings = { auto?: boolean; box?: boolean; option?: boolean; scope?: 'test' | 'file' | 'worker' }
type Definitions<Values, Context> = {
  [Name in keyof Values]:
    | Values[Name]
    | Setup<Values[Name], Context>
    | [Values[Name] | Setup<Values[Name], Context>, Settings]
}

interface PlaywrightNames<Context> extends Declare<Context> {
  /** Groups the steps of `body` under a title. */
  step: (<T>(title: string, body: () => T | Promise<T>) => Promise<T>) & {
    skip(title: string, body: () => unknown): Promise<void>
  }
  /** Another name for `override`. */
  use: TestAPI<Context>['override']
  extend<Own extends object = object, OfWorker extends object = object>(
    fixtures: NoInfer<
      Definitions<Own & OfWorker, Context & Own & OfWorker> & Partial<Definitions<Context, Context & Own & OfWorker>>
    >,
  ): RidealongTest<Context & Own & OfWorker>
  only: Declare<Context>
  concurrent: Declare<Context>
  /** With a title, a skipped test. With a condition or nothing, skips the running test or the rest of the suite. */
  skip: Declare<Context> & Conditional
  fixme: Declare<Context> & Conditional
  /** As `skip`, for tests that have to fail. */
  fail: Declare<Context> & Conditional
  describe: Describe<TestAPI<Context>['describe']>
  beforeEach: Hook<Context>
  afterEach: Hook<Context>
  beforeAll: SuiteHook
  afterAll: SuiteHook
  /** About the test that is running. A test, its hooks and its fixtures also get this as their last argument. */
  info(): TestInfo
  /** For the tests of the suite that follow. A running test's time cannot be made longer. */
  setTimeout(timeout: number): void
  /** Has no effect. Give the test a `timeout`. */
  slow: Conditional
}

export type RidealongTest<Context> = PlaywrightNames<Context> & TestAPI<Context>
