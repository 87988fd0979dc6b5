/** Turns the arguments that Playwright's `test`, hooks and `extend` take into those that Vitest's do. */
import type { TestContext } from 'vitest'
import { needing, needsOf, splitFixture, type Callable, type FixtureTable, type Values } from './fixture-table.ts'
import { OPTION_NAMES } from './fixtures.ts'
import { CONSTANT_FIXTURES } from './playwright-types.ts'
import { TestInfo } from './test-info.ts'
import { runningTask } from './test-state.ts'
import { limitOf } from './time-limit.ts'
import { WorkerInfo } from './worker-info.ts'

/** A test's `browser` and `request` are made from its options, so neither an option nor a worker can wait for them. */
const EARLY: Record<string, string> = { browser: 'workerBrowser', request: 'plainRequest' }

/** A function that has a parameter at `place` gets `testInfo` there. Anything else stays as it is. */
export function withInfo(value: unknown, place: number): unknown {
  if (typeof value !== 'function' || value.length <= place) return value
  const given: Callable = (...args) => {
    const { task } = args[0] as Partial<TestContext>
    return (value as Callable)(...args.slice(0, place), task ? new TestInfo(task) : new WorkerInfo())
  }
  // Vitest reads from a function's text which fixtures it needs.
  return Object.assign(given, { toString: () => String(value) })
}

function beforeOptions(setUp: unknown, name: string): unknown {
  const needs = needsOf(setUp)
  const replaced = needs.filter((need) => need !== name && (need in EARLY || need in CONSTANT_FIXTURES))
  if (replaced.length === 0) return setUp
  return needing(
    () => needs.flatMap((need) => (replaced.includes(need) ? (EARLY[need] ?? []) : need)),
    (context: Values, use: unknown) => {
      const early = replaced.flatMap((need) => (need in EARLY ? [[need, context[EARLY[need]!]] as const] : []))
      return (setUp as Callable)({ ...context, ...CONSTANT_FIXTURES, ...Object.fromEntries(early) }, use)
    },
  )
}

/** A fixture with a `timeout` has that long on top of the time of what it is set up for. */
function withTime(setUp: unknown, timeout: number | undefined): unknown {
  if (timeout === undefined || typeof setUp !== 'function') return setUp
  return needing(
    () => needsOf(setUp),
    (...args: unknown[]) => {
      const limit = limitOf(runningTask())
      limit?.set(limit.timeout && timeout && limit.timeout + timeout)
      return (setUp as Callable)(...args)
    },
  )
}

/** Those of `fixtures` that are options, or that an option needs. */
function behindOptions(fixtures: Values, taken: string[]): Set<string> {
  const names = new Set<string>(OPTION_NAMES.filter((name) => !taken.includes(name)))
  for (const name of names) for (const need of needsOf(splitFixture(fixtures[name])[0])) names.add(need)
  return names
}

/** `taken` are the names of options that stand for fixtures of the suite's own. */
export function adaptFixtures(fixtures: Values, table: FixtureTable, taken: string[]): Values {
  const early = behindOptions(fixtures, taken)
  const adapt = (name: string, fixture: unknown): unknown => {
    const [value, settings] = splitFixture(fixture)
    // This option's value may be a function, which Vitest would take for its set-up.
    if (name === 'signedOutWhen' && !taken.includes(name) && typeof value === 'function')
      return ({}, use: Callable) => use(value)
    const scope = settings?.scope ?? table.get(name)?.scope ?? 'test'
    const setUp = withTime(withInfo(value, 2), settings?.timeout)
    const adapted = scope !== 'test' || early.has(name) ? beforeOptions(setUp, name) : setUp
    // Vitest's `provide` sets an option for a project, as Playwright's `use` does.
    return settings ? [adapted, { auto: false, injected: settings.option === true, ...settings, scope }] : adapted
  }
  return Object.fromEntries(Object.entries(fixtures).map(([name, fixture]) => [name, adapt(name, fixture)]))
}

/** Vitest's other form, a name and a value or a function that returns one, as an object of fixtures. */
export function asFixtures([first, ...rest]: unknown[]): Values {
  if (typeof first !== 'string') return Object(first) as Values
  const [value, settings] = rest.toReversed()
  const setUp = async (context: unknown, use: Callable): Promise<void> => {
    let cleanUp: Callable | undefined
    await use(await (value as Callable)(context, { onCleanup: (given: Callable) => (cleanUp = given) }))
    await cleanUp?.()
  }
  const fixture = typeof value === 'function' ? needing(() => needsOf(value), setUp) : value
  return { [first]: settings ? [fixture, settings] : fixture }
}
