/** Hooks as Playwright has them: with a title, with `testInfo`, with a time that can move, and with any fixture. */
import { TestRunner, type RunnerTask, type RunnerTestSuite, type TestAPI, type TestContext } from 'vitest'
import { CallSite } from '../../core/steps/call-site.ts'
import { RidealongError } from '../../shared/errors.ts'
import {
  needing,
  needsOf,
  setUpOrder,
  useFixtures,
  withFixtures,
  type Callable,
  type FixtureTable,
  type Values,
} from './fixture-table.ts'
import { withInfo } from './playwright-arguments.ts'
import { assertAwaited } from './shared-sessions.ts'
import { currentSuite, lineage, stateOf } from './suite-settings.ts'
import { SuiteSkipped, TestInfo } from './test-info.ts'
import { attemptOf, host } from './test-state.ts'
import { TimeLimit } from './time-limit.ts'

export const HOOK_NAMES = ['beforeEach', 'afterEach', 'beforeAll', 'afterAll'] as const
type HookName = (typeof HOOK_NAMES)[number]

const conditions = new WeakSet<object>()

/** The conditions of `test.skip()` are hooks, and come before the other hooks of their suite. */
export function runConditionsFirst(hooks: object[]): void {
  hooks.sort((a, b) => Number(conditions.has(b)) - Number(conditions.has(a)))
}

/** A hook gets as long as a test that has been given more than the usual time. */
function hookTimeout(forTests: number | undefined): number {
  const { hookTimeout: usual, testTimeout } = host.config!
  if (forTests === undefined || forTests === testTimeout) return usual
  return usual && forTests && Math.max(usual, forTests)
}

/** Declares a hook whose time is ours to keep. That has to be around its fixtures, which Vitest wraps it in. */
export function declareHook(api: TestAPI, name: HookName, body: unknown, timeout?: number, isCondition = false): void {
  if (!host.config) return api[name](body as never, timeout)
  const site = new CallSite()
  const collector = TestRunner.getCurrentSuite()
  const { on } = collector
  collector.on = ((_name: HookName, hook: Callable) => {
    const timed: Callable = (...args) => {
      const task = name.endsWith('Each') ? (args[0] as TestContext).task : (args[0] as RunnerTask)
      const forTests = task.type === 'test' ? task.timeout : collector.options?.timeout
      const limit = new TimeLimit('Hook', timeout ?? hookTimeout(forTests), site)
      return limit.run(
        task,
        () => hook(...args),
        (error) => attemptOf(task).expiry.abort(error),
      )
    }
    if (isCondition) conditions.add(timed)
    on(name, timed as never)
  }) as typeof on
  try {
    api[name](body as never, 0)
  } finally {
    collector.on = on
  }
}

/** Vitest gives `beforeAll` and `afterAll` no fixture of a test. Playwright sets them up for the time of the hook. */
function suiteHook(name: HookName, body: Callable, declared: FixtureTable): Callable {
  const suite = currentSuite()
  const order = (): ReturnType<typeof setUpOrder> => {
    const table = lineage(suite)
      .flatMap((each) => stateOf(each).uses)
      .reduce(withFixtures, declared)
    return setUpOrder(table, ['browser', ...needsOf(body)])
  }
  const run = async (wider: unknown, task: unknown): Promise<unknown> => {
    const { own } = order()
    if (own.some((fixture) => fixture.name === 'context')) {
      throw new RidealongError(
        'InvalidArgument',
        `\`page\` and \`context\` belong to one test, so ${name} cannot have them`,
        'For a page that tests share, take `browser` and call browser.newPage().',
      )
    }
    const context = { ...(wider as Values), task }
    // Vitest's hooks get their suite in this place.
    const info = new Proxy(new TestInfo(task as RunnerTestSuite), {
      get(target, key): unknown {
        const value: unknown = Reflect.get(key in target ? target : (task as object), key)
        return typeof value === 'function' ? value.bind(target) : value
      },
    })
    try {
      const result = await useFixtures(own, context, () => body(context, info))
      assertAwaited()
      return result
    } catch (error) {
      if (error instanceof SuiteSkipped) return undefined
      throw error
    }
  }
  return needing(
    () => order().wider,
    (wider, task) => (name === 'beforeAll' && stateOf(suite).skipped !== undefined ? undefined : run(wider, task)),
  )
}

export function hooksOf(api: TestAPI, table: FixtureTable): Record<string, Callable> {
  const declare = (name: HookName, args: unknown[]): void => {
    const [body, timeout] = (typeof args[0] === 'string' ? args.slice(1) : args) as [Callable, number?]
    const isForSuite = name.endsWith('All') && typeof body === 'function'
    declareHook(api, name, isForSuite ? suiteHook(name, body, table) : withInfo(body, 1), timeout)
  }
  return Object.fromEntries(HOOK_NAMES.map((name) => [name, (...args: unknown[]) => declare(name, args)]))
}
