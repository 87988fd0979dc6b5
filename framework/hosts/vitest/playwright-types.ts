/** The types of what Playwright's `test` has and Vitest's lacks. */
import type { TestAPI, TestContext, TestOptions } from 'vitest'
import type { Annotation } from '../../../reporter/model/model.ts'
import type { Expect } from './expect.ts'
import type { TestInfo } from './test-info.ts'
import type { step } from './test-step.ts'

/** The fixtures that Playwright's conditions usually read. */
export const CONSTANT_FIXTURES = {
  /** Always `chromium`. */
  browserName: 'chromium',
}

/** It holds if the condition does, or if there is none. */
interface Conditional<Context> {
  (condition?: boolean | ((fixtures: Context) => unknown), reason?: string): void
  (reason: string): void
}
type Body<Context> = (fixtures: Context & TestContext, testInfo: TestInfo) => unknown
/** What may stand between a title and its body. */
export interface Details extends TestOptions {
  /** Added to the title, where `vitest -t` finds it. */
  tag?: string | string[]
  /** Shown in the report. */
  annotation?: Annotation | Annotation[]
}
/** Declares a test. */
interface Declare<Context> {
  (title: string, body: Body<Context>): void
  (title: string, details: Details, body: Body<Context>): void
}
/** Declares a hook, which may have a title. */
interface Hook<Context> {
  (body: Body<Context>): void
  (title: string, body: Body<Context>): void
}
/** What `test.describe.configure()` takes. */
export interface SuiteSettings {
  /** With `serial`, the tests after a failure are skipped. In each mode, a file's tests run in order. */
  mode?: 'default' | 'parallel' | 'serial'
  /** How often a test that fails is tried again. By default as the config has it. */
  retries?: number
  /** For each test, in milliseconds. By default as the config has it. */
  timeout?: number
}
/** Declares a suite. */
type Suite<Api> = Api & ((body: () => void) => void) & ((title: string, details: Details, body: () => void) => void)
type Describe<Api> = Suite<Api> & {
  /** Settings for the whole suite or file, wherever the call stands in it. */
  configure(settings: SuiteSettings): void
} & Record<'only' | 'skip' | 'fixme', Suite<Api>> &
  Record<
    'serial' | 'parallel',
    Suite<Api> & {
      /** Leaves out the other tests of the file. */
      only: Suite<Api>
    }
  >

type Setup<Value, Context> = (
  fixtures: Context & TestContext,
  use: (value: Value) => Promise<void>,
  testInfo: TestInfo,
) => unknown
type Settings = {
  auto?: boolean
  box?: boolean | 'self'
  option?: boolean
  timeout?: number
  title?: string
  scope?: 'test' | 'file' | 'worker'
}
/** A fixture's value, given as it is. A function is taken for its set-up, except for this one option. */
type Plain<Name, Value> = Name extends 'signedOutWhen' ? Value : Exclude<Value, (...args: never[]) => unknown>
/** For each fixture a value or a function that sets it up, perhaps with its settings. */
export type Definitions<Values, Context> = {
  [Name in keyof Values]:
    | Plain<Name, Values[Name]>
    | Setup<Values[Name], Context>
    | [Plain<Name, Values[Name]> | Setup<Values[Name], Context>, Settings]
}

interface PlaywrightNames<Context> extends Declare<Context> {
  /** Groups the steps of `body` under a title. */
  step: typeof step
  /** Sets options or fixtures for each test of the file or the suite. */
  use: ((fixtures: Partial<Definitions<Context, Context>>) => void) & TestAPI<Context>['override']
  extend<Own extends object = object, OfWorker extends object = object>(
    fixtures: NoInfer<
      Definitions<Own & OfWorker, Context & Own & OfWorker> & Partial<Definitions<Context, Context & Own & OfWorker>>
    >,
  ): RidealongTest<Context & Own & OfWorker>
  only: Declare<Context>
  concurrent: Declare<Context>
  /** With a title, a skipped test. With a condition or nothing, skips the running test or the whole suite. */
  skip: Declare<Context> & Conditional<Context>
  /** As `skip`, for a test that is known to be broken. */
  fixme: Declare<Context> & Conditional<Context>
  /** As `skip`, for tests that have to fail. */
  fail: Declare<Context> &
    Conditional<Context> & {
      /** Leaves out the other tests of the file. */
      only: Declare<Context>
    }
  /** Groups tests. With `.serial`, those after a failure are skipped. */
  describe: Describe<TestAPI<Context>['describe']>
  beforeEach: Hook<Context>
  /** Runs after each test of the suite, also after a failure. */
  afterEach: Hook<Context>
  /** It may take any fixture but `page` and `context`. Pages from its `browser` stay open to the end of the file. */
  beforeAll: Hook<Context>
  /** Runs after the suite's last test. It takes the same fixtures as `beforeAll`. */
  afterAll: Hook<Context>
  /** The same as the export `expect`. */
  expect: Expect
  /** About the test that is running. A test, its hooks and its fixtures also get this as their last argument. */
  info(): TestInfo
  /** Sets the time of the running test or hook, or of each test of the suite; 0 for no limit. */
  setTimeout(timeout: number): void
  /** Triples the time of the running test or hook, or of each test of the suite. */
  slow: Conditional<Context>
  /** Fails the running test at once. */
  abort(message?: string): never
}

/** The type of `test`, with `Context` as its fixtures. */
export type RidealongTest<Context> = PlaywrightNames<Context> & TestAPI<Context>

/** The fixtures of all of `Tests`. */
type ContextOf<Tests> = Tests extends [RidealongTest<infer Context>, ...infer Rest]
  ? Context & ContextOf<Rest>
  : unknown
/** What `mergeTests()` gives. */
export type MergedTest<Tests> = RidealongTest<ContextOf<Tests>>
