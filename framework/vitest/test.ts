import { TestRunner, type TestAPI } from 'vitest'
import { fixtures, type Fixtures } from './fixtures.ts'
import { rideOfTask } from './ride.ts'

/** What Playwright's `test` has and Vitest's lacks. */
interface PlaywrightNames<Context> {
  /** Groups the steps of `body` under a title. */
  step<T>(title: string, body: () => T | Promise<T>): Promise<T>
  /** Another name for `override`. */
  use: TestAPI<Context>['override']
}

export type Test = TestAPI<Fixtures> & PlaywrightNames<Fixtures>

async function step<T>(title: string, body: () => T | Promise<T>): Promise<T> {
  const task = TestRunner.getCurrentTest()
  // Among concurrent tests, the current one may be another.
  const ride = task?.concurrent ? undefined : rideOfTask(task)
  return ride ? ride.scope.step(title, body, 'group') : body()
}

function withPlaywrightNames(api: TestAPI<Fixtures>): Test {
  const extend = api.extend.bind(api) as (...args: unknown[]) => TestAPI<Fixtures>
  return Object.assign(api, {
    step,
    use: api.override.bind(api),
    extend: (...args: unknown[]) => withPlaywrightNames(extend(...args)),
  })
}

export const test: Test = withPlaywrightNames(fixtures)
