/** Declaring tests and suites with Playwright's details and settings. */
import { TestRunner, type RunnerTestCase, type TestAPI, type TestOptions } from 'vitest'
import { plainTitles } from '../../core/matchers/snapshot-templates.ts'
import { checkOptionNames } from '../../core/options/arguments.ts'
import { refuseOptions } from '../../core/options/refusal.ts'
import { CallSite } from '../../core/steps/call-site.ts'
import { oneOf } from '../../core/steps/waits.ts'
import type { Callable } from './fixture-table.ts'
import { withInfo } from './playwright-arguments.ts'
import type { Details, SuiteSettings } from './playwright-types.ts'
import { currentSuite, stateOf } from './suite-settings.ts'
import { declarations, downloaders, host } from './test-state.ts'

const NO_LOCKS = { lock: 'Put the tests that must not overlap in one file, or run with --no-file-parallelism.' }

/** A function that has all the properties of `base`, and `more`. Vitest's own are shared, and stay as they are. */
export function derive<Base extends object>(base: Base, call: Callable, more: object = {}): Base {
  return Object.defineProperties(Object.setPrototypeOf(call, base) as Base, Object.getOwnPropertyDescriptors(more))
}

function read([title, ...rest]: unknown[]): { title: unknown; details: Details; body: unknown } {
  const [given, body] = typeof rest[0] === 'object' ? rest : [rest[1], rest[0]]
  const details: Details = typeof given === 'number' ? { timeout: given } : { ...(given as object) }
  refuseOptions(details, NO_LOCKS)
  return { title: typeof title === 'string' ? [title, details.tag ?? []].flat().join(' ') : title, details, body }
}

export function declareTest<Base extends object>(base: Base, more?: object): Base {
  const declare: Callable = (...args) => {
    const { title, details, body } = read(args)
    const collector = TestRunner.getCurrentSuite()
    // One of Vitest's tags may set a time that we do not know of.
    const config = details.tags || currentSuite().tags?.length ? undefined : host.config
    ;(base as Callable)(title, config ? { ...details, timeout: 0 } : details, withInfo(body, 1))
    const task = collector.tasks.at(-1) as RunnerTestCase
    if (details.tag) plainTitles.set(task, args[0] as string)
    stateOf(task).annotations.push(...[details.annotation ?? []].flat())
    if (/\bnet\.download\(/.test(String(body))) downloaders.add(task)
    if (!config) return
    task.timeout = details.timeout ?? collector.options?.timeout ?? config.testTimeout
    declarations.set(task, { site: new CallSite(), own: details, timeout: task.timeout })
  }
  return derive(base, declare, more)
}

/** It holds for the whole suite, also for the tests and suites that stand above the call. */
export function configure(settings: SuiteSettings): void {
  refuseOptions(settings, NO_LOCKS)
  checkOptionNames('test.describe.configure()', settings, ['mode', 'retries', 'timeout'])
  const { mode, retries: retry, timeout } = settings
  if (mode) stateOf(currentSuite()).serial = oneOf(mode, ['default', 'parallel', 'serial'], 'mode') === 'serial'
  const { options = {}, tasks } = TestRunner.getCurrentSuite()
  for (const [name, value] of Object.entries({ retry, timeout }) as [
    keyof TestOptions & ('retry' | 'timeout'),
    number?,
  ][]) {
    if (value === undefined) continue
    for (const child of tasks) {
      const declared = declarations.get(child)
      if (child.type === 'collector' && child.options && child.options[name] === options[name])
        child.options[name] = value
      if (!declared || declared.own[name] !== undefined) continue
      Object.assign(child, { [name]: value })
      if (name === 'timeout') declared.timeout = value
    }
    options[name] = value
  }
}

function declareSuite<Base extends object>(base: Base, serial: boolean, more?: object): Base {
  const declare: Callable = (...args) => {
    // Playwright lets a suite go without a title.
    const { title, details, body } = read(args.length === 1 && typeof args[0] === 'function' ? ['', ...args] : args)
    const collector = (base as Callable)(title, details, body) as ReturnType<typeof TestRunner.getCurrentSuite>
    if (details.tag) plainTitles.set(collector.suite!, args[0] as string)
    Object.assign(stateOf(collector.suite!), { serial, annotations: [details.annotation ?? []].flat() })
    return collector
  }
  return derive(base, declare, more)
}

export function suitesOf({ describe }: TestAPI): object {
  const kind = (serial: boolean, more?: object): object =>
    declareSuite(describe, serial, { only: declareSuite(describe.only, serial), ...more })
  const skip = declareSuite(describe.skip, false)
  return kind(false, { configure, skip, fixme: skip, serial: kind(true), parallel: kind(false) })
}
