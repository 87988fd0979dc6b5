/** Playwright's names for types that Ridealong has, so that a suite's own signatures still compile. */
import type { TestOptions } from '../../core/options/options.ts'
import type { BrowserLaunchOptions } from '../../core/options/playwright-config.ts'
import type { Fixtures } from '../vitest/fixtures.ts'
import type { Definitions, Details, RidealongTest } from '../vitest/playwright-types.ts'
import type { TestInfo } from '../vitest/test-info.ts'
import type { WorkerInfo } from '../vitest/worker-info.ts'

/** The fixtures that belong to one test. */
export type PlaywrightTestArgs = Pick<Fixtures, 'context' | 'page' | 'request'>
export type PlaywrightTestOptions = TestOptions
/** The fixtures that a worker's fixture can use. */
export type PlaywrightWorkerArgs = Pick<Fixtures, 'browser' | 'playwright'>
export type PlaywrightWorkerOptions = Pick<Fixtures, 'browserName'> & {
  /** How the project's browsers are launched. */
  launchOptions?: BrowserLaunchOptions
}

/** A `test` with further fixtures. */
export type TestType<Test = object, Worker = object> = RidealongTest<Fixtures & Test & Worker>
/** What may stand between a test's title and its body. */
export type TestDetails = Details
/** One of `testInfo.errors`. */
export type TestInfoError = NonNullable<TestInfo['error']>
/** How a test stands. */
export type TestStatus = TestInfo['status']

/** The function that sets a test's fixture up, and tears it down after `use`. */
export type TestFixture<Value, Args> = (fixtures: Args, use: (value: Value) => Promise<void>, info: TestInfo) => unknown
/** The function that sets a worker's fixture up, and tears it down after `use`. */
export type WorkerFixture<Value, Args> = (
  fixtures: Args,
  use: (value: Value) => Promise<void>,
  info: WorkerInfo,
) => unknown

/** The argument of `test.extend()`: Playwright's `Fixtures`. The last two are the fixtures that it builds on. */
export type FixtureDefinitions<Test = object, Worker = object, Base = object, BaseWorker = object> = Partial<
  Definitions<Test & Worker & Base & BaseWorker, Test & Worker & Base & BaseWorker>
>
