/** Playwright's names for types that Ridealong has, so that a suite's own signatures still compile. */
import type { TestOptions } from '../../core/options/options.ts'
import type { BrowserLaunchOptions } from '../../core/options/playwright-config.ts'
import type { Fixtures } from '../vitest/fixtures.ts'
import type { Definitions, Details, RidealongTest } from '../vitest/playwright-types.ts'
import type { TestInfo, WorkerInfo } from '../vitest/test-info.ts'

export type PlaywrightTestArgs = Pick<Fixtures, 'context' | 'page' | 'request'>
export type PlaywrightTestOptions = TestOptions
export type PlaywrightWorkerArgs = Pick<Fixtures, 'browser' | 'playwright'>
export type PlaywrightWorkerOptions = Pick<Fixtures, 'browserName'> & { launchOptions?: BrowserLaunchOptions }

export type TestType<Test = object, Worker = object> = RidealongTest<Fixtures & Test & Worker>
export type TestDetails = Details
export type TestInfoError = NonNullable<TestInfo['error']>
export type TestStatus = TestInfo['status']

export type TestFixture<Value, Args> = (fixtures: Args, use: (value: Value) => Promise<void>, info: TestInfo) => unknown
export type WorkerFixture<Value, Args> = (
  fixtures: Args,
  use: (value: Value) => Promise<void>,
  info: WorkerInfo,
) => unknown

/** The argument of `test.extend()`: Playwright's `Fixtures`. The last two are the fixtures that it builds on. */
export type FixtureDefinitions<Test = object, Worker = object, Base = object, BaseWorker = object> = Partial<
  Definitions<Test & Worker & Base & BaseWorker, Test & Worker & Base & BaseWorker>
>
