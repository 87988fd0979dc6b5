/** What Playwright's `test` has and Vitest's lacks, so that a spec moves over as it is. */
import { TestRunner, type TestAPI } from 'vitest'
import { assertContextOptions } from '../../core/options/context-options.ts'
import { RidealongError } from '../../shared/errors.ts'
import { fixtureArguments, hookArguments, testArguments, type Callable } from './playwright-arguments.ts'
import { CONSTANT_FIXTURES, type Condition, type RidealongTest, type SuiteSettings } from './playwright-types.ts'
import { TestInfo } from './test-info.ts'
import { sessionOfTask } from './test-session.ts'

/** A function that has all the properties of `base`, and `more`. Vitest's own are shared, and stay as they are. */
function derive<Base extends object>(base: Base, more: object, adapt = testArguments): Base {
  const derived = Object.setPrototypeOf((...args: unknown[]) => (base as Callable)(...adapt(args)), base) as Base
  return Object.defineProperties(derived, Object.getOwnPropertyDescriptors(more))
}

async function step<T>(title: string, body: () => T | Promise<T>): Promise<T> {
  const task = TestRunner.getCurrentTest()
  // Among concurrent tests, the current one may be another.
  const session = task?.concurrent ? undefined : sessionOfTask(task)
  return session ? session.scope.step(title, body, 'group') : body()
}

function configure({ retries, timeout }: SuiteSettings): void {
  const settings = { ...(retries !== undefined && { retry: retries }), ...(timeout !== undefined && { timeout }) }
  Object.assign(TestRunner.getCurrentSuite().options ?? {}, settings)
}

function info(): TestInfo {
  const running = TestRunner.getCurrentTest()
  if (running && !running.concurrent) return new TestInfo(running)
  throw new RidealongError(
    'InvalidArgument',
    running ? 'test.info() cannot tell concurrent tests apart' : 'test.info() is for a test that is running',
    "Take `testInfo` as the test's second argument.",
  )
}

function setTimeout(timeout: number): void {
  const running = TestRunner.getCurrentTest()
  return running ? new TestInfo(running).setTimeout(timeout) : configure({ timeout })
}

/** With a title it is `declare`. With a condition that holds, or none, it marks the running test or those to come. */
function conditional<Context>(api: TestAPI<Context>, declare: object, mark: 'skip' | 'fail'): object {
  const call: Callable = (...args) => {
    if (typeof args[0] === 'string') return (declare as Callable)(...testArguments(args))
    const [condition, reason] = args as [Condition | undefined, string | undefined]
    if (args.length > 0 && !(typeof condition === 'function' ? condition(CONSTANT_FIXTURES) : condition))
      return undefined
    if (TestRunner.getCurrentTest()) return info()[mark](true, reason)
    return api.beforeEach(({ task }) => new TestInfo(task)[mark](true, reason))
  }
  return Object.setPrototypeOf(call, declare) as object
}

function suites<Context>({ describe }: TestAPI<Context>): object {
  // Playwright lets a suite go without a title.
  const titled = (args: unknown[]): unknown[] =>
    testArguments(args.length === 1 && typeof args[0] === 'function' ? ['', ...args] : args)
  const [plain, only, skip] = [describe, describe.only, describe.skip].map((kind) => derive(kind, {}, titled))
  return derive(describe, { configure, only, skip, serial: plain, parallel: plain, fixme: skip }, titled)
}

/** The fixtures that `extend` or `override` is given, as an object or as a name and a value. */
function fixturesIn([first, ...rest]: unknown[]): object {
  return typeof first === 'string' ? { [first]: rest.at(-1) } : Object(first)
}

/** `names` are those of the fixtures of `api` that a suite may override. */
export function withPlaywrightNames<Context>(api: TestAPI<Context>, names: string[]): RidealongTest<Context> {
  // Vitest would take any name for a new fixture, which nothing then reads.
  function override(...args: unknown[]): unknown {
    assertContextOptions(fixturesIn(args), names, 'test.override()')
    ;(api.override as Callable)(...fixtureArguments(args))
    return derived
  }
  const hooks = (['beforeEach', 'afterEach', 'beforeAll', 'afterAll'] as const).map((name): [string, Callable] => [
    name,
    (...args) => (api[name] as Callable)(...hookArguments(args, name.endsWith('Each'))),
  ])
  const derived = derive(api, {
    ...Object.fromEntries(hooks),
    step: Object.assign(step.bind(undefined), { skip: () => Promise.resolve() }),
    override,
    use: override,
    only: derive(api.only, {}),
    concurrent: derive(api.concurrent, {}),
    skip: conditional(api, api.skip, 'skip'),
    fixme: conditional(api, api.skip, 'skip'),
    fail: conditional(api, api.fails, 'fail'),
    describe: suites(api),
    info,
    setTimeout,
    slow: () => undefined,
    extend: (...args: unknown[]) =>
      withPlaywrightNames((api.extend as Callable)(...fixtureArguments(args)) as TestAPI, [
        ...new Set([...names, ...Object.keys(fixturesIn(args))]),
      ]),
  })
  return derived as RidealongTest<Context>
}
