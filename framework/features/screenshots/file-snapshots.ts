/** `toMatchSnapshot` of a picture compares pixels, where Vitest's would write the bytes out as a list of numbers. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, extname, join, relative } from 'node:path'
import { chai, expect, type MatcherState, type RunnerTask } from 'vitest'
import { assertionFailure } from '../../core/matchers/define.ts'
import { howToWrite, updateMode } from '../../core/matchers/snapshot-files.ts'
import { templatePath, type SnapshotName } from '../../core/matchers/snapshot-templates.ts'
import { checkOptionNames } from '../../core/options/arguments.ts'
import { migrated } from '../../core/options/playwright-config.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { CallSite } from '../../core/steps/call-site.ts'
import { RidealongError } from '../../shared/errors.ts'
import { baselinePath } from './baseline.ts'
import { compare, decodePng, PLAYWRIGHT_TOLERANCES } from './compare.ts'
import type { Tolerances } from './options.ts'

export interface FileSnapshotOptions extends Tolerances {
  /** The baseline's name. By default the test's title and a number. */
  name?: SnapshotName
}

type Received = Uint8Array | string

const startsWith = (bytes: unknown, hex: string): boolean =>
  bytes instanceof Uint8Array && Buffer.from(bytes.subarray(0, hex.length / 2)).toString('hex') === hex
const isPng = (bytes: unknown): boolean => startsWith(bytes, '89504e47')

function pathOf(state: MatcherState, received: Received, name: SnapshotName | undefined): string {
  const ending =
    typeof received === 'string' ? '.txt' : isPng(received) ? '.png' : startsWith(received, 'ffd8ff') ? '.jpg' : '.dat'
  return templatePath(state.task as RunnerTask, { kind: 'snapshot', name, ending }) ?? baselinePath(state, name, [])
}

/** Why `received` is not what the file holds, if it is not. */
function faultOf(
  path: string,
  received: Received,
  tolerances: Tolerances,
): ((summary: string, remedy: string) => Error) | undefined {
  const [expected, actual] = [readFileSync(path), Buffer.from(received)]
  if (typeof received === 'string') {
    // Git may have checked the file out with other line endings.
    const [was, is] = [expected.toString(), received].map((text) => text.replaceAll('\r\n', '\n'))
    if ([is, redactor.text(is!)].includes(was)) return undefined
    return (summary, remedy) => assertionFailure(summary, [remedy], { expected: was, actual: is })
  }
  if (expected.equals(actual)) return undefined
  if (!isPng(actual) || !isPng(expected))
    return (summary, remedy) => assertionFailure(summary, ['The bytes differ.', remedy])
  const difference = compare(decodePng(expected), decodePng(actual), tolerances)
  if (difference.matches) return undefined
  return (summary, remedy) => {
    const stem = join('.ridealong/screenshots', basename(dirname(path)), basename(path, extname(path)))
    const files = Object.entries({ actual, diff: difference.diff() }).map(([kind, bytes]) => {
      write(`${stem}-${kind}.png`, bytes)
      return `${`${kind}:`.padEnd(7)} ${stem}-${kind}.png`
    })
    return assertionFailure(summary, [difference.summary, remedy, ...files])
  }
}

function write(path: string, content: Received): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, typeof content === 'string' ? redactor.text(content) : content)
}

/** It reads and writes at once, since nobody awaits this matcher. */
function matchFile(
  state: MatcherState,
  received: Received,
  first?: SnapshotName | FileSnapshotOptions,
  second?: Tolerances,
): void {
  const options = (
    typeof first === 'object' && !Array.isArray(first) ? first : { ...second, name: first }
  ) as FileSnapshotOptions
  checkOptionNames('toMatchSnapshot()', options, [
    'ignoreAntialiasing',
    'maxDiffPixelRatio',
    'maxDiffPixels',
    'name',
    'threshold',
  ])
  const { project } = migrated
  if (project?.ignoreSnapshots) return
  const [path, mode] = [pathOf(state, received, options.name), updateMode(state)]
  const place = relative(process.cwd(), path)
  const usual = project && { ...PLAYWRIGHT_TOLERANCES, ...project.expect.toMatchSnapshot }

  if (!existsSync(path)) {
    if (state.isNot) throw new RidealongError('InvalidArgument', `.not.toMatchSnapshot() needs a baseline at ${place}`)
    const summary = `toMatchSnapshot() has no baseline at ${place}`
    if (mode === 'none')
      throw assertionFailure(summary, [howToWrite('Run the test without CI set, or with -u, and commit it.')])
    write(path, received)
    return state.snapshotState.added.increment(state.task?.id ?? '')
  }
  const fault = faultOf(path, received, { ...usual, ...options })
  if (state.isNot && !fault) throw assertionFailure(`the value still matches ${place}`, [])
  if (state.isNot || !fault) return
  if (mode !== 'all') throw fault(`the value does not match ${place}`, 'If the change is wanted, run with -u.')
  write(path, received)
  state.snapshotState.updated.increment(state.task?.id ?? '')
}

// As a matcher of its own, it gets Vitest's state and can be soft.
expect.extend({
  ridealongFileSnapshot(received: Received, ...args: [SnapshotName?, Tolerances?]) {
    const site = new CallSite()
    try {
      matchFile(this, received, ...args)
    } catch (error) {
      throw site.blame(error as Error)
    }
    return { pass: !this.isNot, message: () => '' }
  },
})

chai.util.overwriteMethod(chai.Assertion.prototype, 'toMatchSnapshot', (original: (...args: unknown[]) => unknown) => {
  return function toMatchSnapshot(this: Chai.Assertion, ...args: unknown[]): unknown {
    const received: unknown = chai.util.flag(this, 'object')
    // In Playwright, any text or bytes have a file of their own.
    const hasFile = migrated.project ? typeof received === 'string' || received instanceof Uint8Array : isPng(received)
    return (hasFile ? (Reflect.get(this, 'ridealongFileSnapshot') as typeof original) : original).apply(this, args)
  }
})
