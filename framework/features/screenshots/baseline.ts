/** Where a screenshot's baseline is, and where the pictures of a failure go. */
import { createHash } from 'node:crypto'
import { rm } from 'node:fs/promises'
import { basename, dirname, join, relative } from 'node:path'
import { getNames } from '@vitest/runner/utils'
import type { PNG } from 'pngjs'
import type { MatcherState, RunnerTask } from 'vitest'
import { writeWhole } from '../../core/files/write-whole.ts'
import { readSnapshot, snapshotPath } from '../../core/matchers/snapshot-files.ts'
import { templatePath } from '../../core/matchers/snapshot-templates.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import type { Comparison } from '../../core/steps/evidence.ts'
import type { Scope } from '../../core/steps/scope.ts'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import { decodePng } from './compare.ts'

/** A baseline's name, or the parts of its path. */
export type ScreenshotName = string | readonly string[]
export type Pictures = Omit<Comparison, 'name'>

const MAX_STEM = 80

/** How many unnamed screenshots each attempt at a test has had. */
const counts = new WeakMap<object, Map<string, number>>()

/** A title as a file name. Titles that differ only in what is dropped, or in case, still get different names. */
function stemOf(title: string): string {
  const safe = redactor.text(title)
  const words = safe.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const stem = Buffer.from(words.join('-'))
    .subarray(0, MAX_STEM)
    .toString()
    .replace(/\ufffd+$/, '')
  if (stem.replaceAll('-', ' ') === safe) return stem
  return `${stem}-${createHash('sha256').update(safe).digest('hex').slice(0, 6)}`
}

function testStem({ task, currentTestName }: MatcherState): string {
  return stemOf(
    task
      ? getNames(task as never)
          .slice(1)
          .join(' ')
      : (currentTestName ?? 'screenshot'),
  )
}

function givenStem(name: ScreenshotName): string {
  const parts = [name].flat()
  if (parts.length === 0 || parts.some((part) => typeof part !== 'string' || !/^[^\p{Cc}]+$/u.test(part))) {
    throw new RidealongError('InvalidArgument', "a screenshot's name is a string, such as 'receipt'")
  }
  const stem = parts.join('/')
  if (!/\.(?:jpe?g|webp)$/i.test(stem)) return stem.replace(/\.png$/i, '')
  throw new RidealongError('InvalidArgument', `a baseline is a PNG, so it cannot be named "${stem}"`)
}

function nextNumber({ task }: MatcherState): number {
  const { retryCount, repeatCount } = (task as RunnerTask | undefined)?.result ?? {}
  const [own, attempt] = [counts.get(task ?? counts) ?? new Map<string, number>(), `${retryCount} ${repeatCount}`]
  counts.set(task ?? counts, own.set(attempt, (own.get(attempt) ?? 0) + 1))
  return own.get(attempt)!
}

/** `variants` keep apart the baselines that one name has, as for `mode: 'dom'`. */
export function baselinePath(
  state: MatcherState,
  name: ScreenshotName | undefined,
  variants: (string | undefined)[],
): string {
  const stem = name === undefined ? `${testStem(state)}-${nextNumber(state)}` : givenStem(name)
  const project = state.task?.file.projectName
  const suffix = [project && stemOf(project), ...variants, process.platform].filter(Boolean).join('-')
  return snapshotPath(state, `${stem}-${suffix}.png`)
}

export class Baseline {
  readonly path: string
  readonly #outputStem: string

  constructor(state: MatcherState, scope: Scope, name: ScreenshotName | undefined, variants: (string | undefined)[]) {
    const named = name === undefined ? undefined : typeof name === 'string' ? `${givenStem(name)}.png` : name
    const templated = variants.some(Boolean)
      ? undefined
      : templatePath(state.task as RunnerTask, { kind: 'screenshot', name: named })
    this.path = templated ?? baselinePath(state, name, variants)

    const { root } = scope
    const inProject = relative(root, dirname(this.path)).replace(/(?:^|[\\/])(?:\.\.|__snapshots__)(?=[\\/])/g, '')
    this.#outputStem = join(root, '.ridealong', 'screenshots', inProject, testStem(state), basename(this.path, '.png'))
  }

  /** As a message shows it. */
  get place(): string {
    return relative(process.cwd(), this.path)
  }

  /** @internal `undefined` if there is none. */
  async read(): Promise<{ bytes: Buffer; image: PNG } | undefined> {
    const bytes = await readSnapshot(this.path)
    try {
      return bytes && { bytes, image: decodePng(bytes) }
    } catch (error) {
      const pointer = bytes?.toString('latin1', 0, 40).startsWith('version https://git-lfs')
      throw new RidealongError(
        'CorruptBaseline',
        `the baseline ${this.place} is corrupt: it is not a PNG that can be read`,
        pointer ? 'It is a Git LFS pointer. Run `git lfs pull`.' : `The decoder says: ${messageOf(error)}.`,
        'Restore it from version control, or run with -u to write a new one.',
      )
    }
  }

  write(png: Buffer): Promise<void> {
    return writeWhole(this.path, png)
  }

  /** Removes the pictures of an earlier failure. */
  async tidy(): Promise<void> {
    await this.leave({})
  }

  /** Writes the pictures that are given, in place of earlier ones, and gives a line for each file. */
  async leave(pictures: Partial<Pictures>): Promise<string[]> {
    const lines: string[] = []
    for (const kind of ['expected', 'actual', 'diff'] as const) {
      const [path, picture] = [`${this.#outputStem}-${kind}.png`, pictures[kind]]
      await (picture ? writeWhole(path, picture) : rm(path, { force: true }))
      if (picture) lines.push(`${`${kind}:`.padEnd(9)} ${relative(process.cwd(), path)}`)
    }
    return lines
  }
}
