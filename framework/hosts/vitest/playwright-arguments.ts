/** Turns the arguments that Playwright's `test`, hooks and `extend` take into those that Vitest's do. */
import type { TestContext } from 'vitest'
import { TestInfo, WorkerInfo } from './test-info.ts'

export type Callable = (...args: unknown[]) => unknown

const SETTINGS: Record<string, string> = {
  auto: 'boolean',
  box: 'boolean',
  injected: 'boolean',
  option: 'boolean',
  scope: 'string',
  timeout: 'number',
  title: 'string',
}

/** A function that has a parameter at `place` gets `testInfo` there. Anything else stays as it is. */
function withInfo(value: unknown, place: number): unknown {
  if (typeof value !== 'function' || value.length <= place) return value
  const given: Callable = (...args) => {
    const { task } = args[0] as Partial<TestContext>
    return (value as Callable)(...args.slice(0, place), task ? new TestInfo(task) : new WorkerInfo())
  }
  // Vitest reads from a function's text which fixtures it needs.
  return Object.assign(given, { toString: () => String(value) })
}

export function testArguments([title, ...rest]: unknown[]): unknown[] {
  const { tag = [] } = Object(rest[0]) as { tag?: string | string[] }
  const tagged = typeof title === 'string' ? [title, tag].flat().join(' ') : title
  return [tagged, ...rest.map((argument) => withInfo(argument, 1))]
}

export function hookArguments(args: unknown[], forEachTest: boolean): unknown[] {
  const [body, ...rest] = typeof args[0] === 'string' ? args.slice(1) : args
  return [forEachTest ? withInfo(body, 1) : body, ...rest]
}

/** A fixture's settings are told from a list of two values by their keys, and Vitest knows only some of Playwright's. */
function adaptFixture(fixture: unknown): unknown {
  const [value, settings] = Array.isArray(fixture) && fixture.length === 2 ? (fixture as unknown[]) : []
  const given = Object.entries(Object(settings) as object)
  const hasSettings =
    given.some(([key]) => !['timeout', 'title'].includes(key)) &&
    given.every(([key, setting]) => typeof setting === SETTINGS[key])
  return hasSettings ? [withInfo(value, 2), { auto: false, ...(settings as object) }] : withInfo(fixture, 2)
}

export function fixtureArguments(args: unknown[]): unknown[] {
  const [fixtures] = args
  if (typeof fixtures !== 'object' || fixtures === null) return args
  return [Object.fromEntries(Object.entries(fixtures).map(([name, fixture]) => [name, adaptFixture(fixture)]))]
}
