/** What Playwright's `test` has and Vitest's lacks, so that a spec moves over as it is. */
import { types } from 'node:util'
import type { TestAPI, TestContext } from 'vitest'
import { assertContextOptions } from '../../core/options/context-options.ts'
import { migrated } from '../../core/options/playwright-config.ts'
import { replayModeOfRun } from '../../core/options/replay-mode.ts'
import { RidealongError } from '../../shared/errors.ts'
import { configure, declareTest, derive, suitesOf } from './declare.ts'
import { expect } from './expect.ts'
import { needing, needsOf, withFixtures, type Callable, type FixtureTable, type Values } from './fixture-table.ts'
import { declareHook, hooksOf } from './hooks.ts'
import { INNER_FIXTURES } from './inner-fixtures.ts'
import { idleTest } from './outside-worker.ts'
import { adaptFixtures, asFixtures } from './playwright-arguments.ts'
import { CONSTANT_FIXTURES, type MergedTest, type RidealongTest } from './playwright-types.ts'
import { currentSuite, lineage, stateOf } from './suite-settings.ts'
import { browserWithout, takenNames } from './taken-names.ts'
import { runningInfo, TestInfo } from './test-info.ts'
import { IN_WORKER, runningTask } from './test-state.ts'
import { step } from './test-step.ts'

interface Known {
  api: TestAPI
  table: FixtureTable
  /** The arguments of each `extend` that has led to it. */
  layers: unknown[][]
}

const known = new Map<object, Known>()

type Mark = 'skip' | 'fixme' | 'fail' | 'slow'

/** Marks the running test or the whole suite, if the condition holds or there is none. */
function mark(api: TestAPI, name: Mark, args: unknown[]): void {
  // A lone string is the reason.
  const [given, reason] = (args.length === 1 && typeof args[0] === 'string' ? [true, ...args] : args) as [
    unknown,
    string?,
  ]
  const holds = (fixtures: object): unknown =>
    args.length === 0 || (typeof given === 'function' ? given(fixtures) : given)
  const isSettled = needsOf(given).every((need) => need in CONSTANT_FIXTURES) && !types.isAsyncFunction(given)
  const running = runningTask()
  if (running) {
    if (isSettled) return runningInfo()[name](Boolean(holds(CONSTANT_FIXTURES)), reason)
    const remedy = `Take the fixtures in the test, and pass test.${name}() true or false.`
    throw new RidealongError('InvalidArgument', `test.${name}() takes a function only outside of a test`, remedy)
  }
  const state = stateOf(currentSuite())
  if (isSettled && name !== 'fail') {
    if (holds(CONSTANT_FIXTURES)) Object.assign(state, name === 'slow' ? { slow: true } : { skipped: reason ?? '' })
    return undefined
  }
  const hook = async (context: TestContext): Promise<void> =>
    new TestInfo(context.task)[name](Boolean(await holds(context)), reason)
  return declareHook(
    api,
    'beforeEach',
    needing(() => needsOf(given), hook),
    undefined,
    true,
  )
}

/** With a title and a body it declares a test. Otherwise it is `mark`. */
function conditional(api: TestAPI, base: object, name: Mark, more?: object): object {
  const declare = declareTest(base) as Callable
  const declares = ([title, ...rest]: unknown[]): boolean =>
    typeof title === 'string' && !runningTask() && (rest.length === 0 || rest.some((it) => typeof it === 'function'))
  return derive(base, (...args) => (declares(args) ? declare(...args) : mark(api, name, args)), more)
}

/** In Playwright, `undefined` puts an option back to what the config has. */
function withConfigured(args: unknown[]): unknown[] {
  const use = migrated.project?.use
  if (!use || typeof args[0] !== 'object') return args
  const entries = Object.entries(args[0] as Values)
  return [
    Object.fromEntries(entries.map(([name, value]) => [name, value === undefined ? (use[name] as unknown) : value])),
  ]
}

function overrideIn({ api, table }: Known, fixtures: Values): void {
  const isOverruled = (name: string): boolean => name === 'replay' && replayModeOfRun() !== undefined
  const own = Object.entries(fixtures).filter(([name]) => table.has(name) && !isOverruled(name))
  if (own.length > 0) (api.override as Callable)(Object.fromEntries(own))
}

export function withPlaywrightNames<Context>(self: Known): RidealongTest<Context> {
  const { api, table, layers } = self
  const adapted = (args: unknown[], taken = takenNames(layers)): Values =>
    typeof args[0] === 'string' ? asFixtures(args) : adaptFixtures(asFixtures(args), table, taken)

  function override(args: unknown[], targets: Iterable<Known>): unknown {
    // Vitest would take any name for a new fixture, which nothing then reads. To change a constant would change nothing.
    const names = [...table.keys()].filter((name) => !(name in CONSTANT_FIXTURES || name in INNER_FIXTURES))
    assertContextOptions(asFixtures(args), names, 'test.override()')
    const fixtures = adapted(args)
    stateOf(currentSuite()).uses.push(fixtures)
    for (const target of targets) overrideIn(target, fixtures)
    return derived
  }

  function extend(...args: unknown[]): unknown {
    const taken = takenNames([...layers, args])
    const isTaking = taken.length > takenNames(layers).length
    const fixtures = { ...(isTaking && { browser: browserWithout(taken) }), ...adapted(args, taken) }
    const next = (api.extend as Callable)(...(typeof args[0] === 'string' ? args : [fixtures])) as TestAPI
    const extended = { api: next, table: withFixtures(table, fixtures), layers: [...layers, args] }
    // Vitest hands on only what was overridden for the whole file.
    for (const suite of lineage(currentSuite()).slice(1))
      for (const used of stateOf(suite).uses) overrideIn(extended, used)
    return withPlaywrightNames(extended)
  }

  const derived = declareTest(api, {
    ...hooksOf(api, table),
    step,
    extend,
    override: (...args: unknown[]) => override(args, [self]),
    // In Playwright it holds for each test of the suite, whichever `test` declares it.
    use: (...args: unknown[]) => override(withConfigured(args), known.values()),
    only: declareTest(api.only),
    concurrent: declareTest(api.concurrent),
    skip: conditional(api, api.skip, 'skip'),
    fixme: conditional(api, api.skip, 'fixme'),
    fail: conditional(api, api.fails, 'fail', { only: declareTest(api.only.fails) }),
    slow: (...args: unknown[]) => mark(api, 'slow', args),
    describe: suitesOf(api),
    expect,
    info: runningInfo,
    setTimeout: (timeout: number) => (runningTask() ? runningInfo().setTimeout(timeout) : configure({ timeout })),
    abort: (message?: string) => runningInfo().abort(message),
  })
  known.set(derived, self)
  return derived as unknown as RidealongTest<Context>
}

/** One `test` with the fixtures of all of `tests`. Where two define one name, the later counts. */
export function mergeTests<Tests extends [object, ...object[]]>(...tests: Tests): MergedTest<Tests> {
  if (!IN_WORKER) return idleTest as never
  if (tests.length === 0 || !tests.every((test) => known.has(test)))
    throw new RidealongError('InvalidArgument', "mergeTests() takes Ridealong's `test`, or what test.extend() gives")
  const layers = new Set(tests.flatMap((test) => known.get(test)!.layers))
  return [...layers]
    .slice(known.get(tests[0])!.layers.length)
    .reduce(
      (merged, args) => (merged as { extend: Callable }).extend(...args),
      tests[0] as unknown,
    ) as MergedTest<Tests>
}
