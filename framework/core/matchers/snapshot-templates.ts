/** In a suite that has moved from Playwright, baselines stay where its config and its naming rules have put them. */
import { createHash } from 'node:crypto'
import { dirname, extname, join, parse, relative, resolve } from 'node:path'
import type { RunnerTask } from 'vitest'
import { migrated } from '../options/playwright-config.ts'

/** Which matcher a baseline is for: `toMatchAriaSnapshot`, `toHaveScreenshot` or `toMatchSnapshot`. */
export type SnapshotKind = 'aria' | 'screenshot' | 'snapshot'
/** A baseline's name, or the parts of its path. */
export type SnapshotName = string | readonly string[]

const FOLDER = '{snapshotDir}/{testFileDir}/{testFileName}-snapshots'
const ENDINGS = { aria: '.aria.yml', screenshot: '.png', snapshot: '.txt' }
const MAX_TITLE = 100

/** The titles of tests and suites as they were written, where a `tag` has been added to the name. */
export const plainTitles: WeakMap<object, string> = new WeakMap()
/** What `testInfo.snapshotSuffix` has been set to. */
export const snapshotSuffixes: WeakMap<object, string> = new WeakMap()
/** For each test: how many snapshots without a name each attempt has had. */
const unnamed = new WeakMap<object, Map<string, number>>()

function titlesOf(task: RunnerTask): string[] {
  const title = plainTitles.get(task) ?? task.name
  return task === task.file ? [] : [...titlesOf(task.suite ?? task.file), ...(title ? [title] : [])]
}

/** Each run of ASCII characters that are not letters, digits or dashes becomes a dash. */
function asName(text: string): string {
  return text.replace(/[^a-zA-Z\d\u0080-\uffff-]+/g, '-')
}

function shortened(title: string): string {
  if (title.length <= MAX_TITLE) return title
  return `${title.slice(0, 46)}-${createHash('sha1').update(title).digest('hex').slice(0, 5)}-${title.slice(-47)}`
}

function nextNumber(task: RunnerTask, kind: SnapshotKind, advance: boolean): number {
  const counts = unnamed.get(task) ?? new Map<string, number>()
  const key = [kind === 'aria', task.result?.retryCount, task.result?.repeatCount].join()
  const number = (counts.get(key) ?? 0) + 1
  if (advance) unnamed.set(task, counts.set(key, number))
  return number
}

interface Naming {
  kind: SnapshotKind
  name: SnapshotName | undefined
  /** For one without a name. By default that of its kind. */
  ending?: string
  /** Only to ask where the next one without a name will be. */
  peek?: boolean
}

/** `undefined` in a project that does not come from a Playwright config. */
export function templatePath(task: RunnerTask, { kind, name, ending, peek }: Naming): string | undefined {
  const { project, config } = migrated
  if (!project || !config) return undefined
  const titles = titlesOf(task)
  const given = typeof name === 'string' ? name : join(...(name ?? []))
  const ext = !name ? (ending ?? ENDINGS[kind]) : given.endsWith(ENDINGS[kind]) ? ENDINGS[kind] : extname(given)
  const stem = name
    ? given.slice(0, given.length - ext.length)
    : shortened([...titles, nextNumber(task, kind, !peek)].join(' '))
  const spec = relative(project.testDir, task.file.filepath)
  const values: Record<string, string> = {
    arg: Array.isArray(name) ? stem : asName(stem),
    ext,
    platform: process.platform,
    projectName: asName(project.name),
    snapshotDir: project.snapshotDir,
    snapshotSuffix: snapshotSuffixes.get(task) ?? process.platform,
    testDir: project.testDir,
    testFileBaseName: parse(spec).name,
    testFileDir: parse(spec).dir,
    testFileName: parse(spec).base,
    testFilePath: spec,
    testName: asName(shortened(titles.join(' '))),
  }
  const own = {
    aria: project.expect.toMatchAriaSnapshot,
    screenshot: project.expect.toHaveScreenshot,
    snapshot: undefined,
  }[kind]
  const usual = kind === 'aria' ? `${FOLDER}/{arg}{ext}` : `${FOLDER}/{arg}{-projectName}{-snapshotSuffix}{ext}`
  const path = (own?.pathTemplate ?? project.snapshotPathTemplate ?? usual).replace(
    /\{([^a-zA-Z{}]?)(\w+)\}/g,
    (token, before: string, key: string) => (values[key] === undefined ? token : values[key] && before + values[key]),
  )
  return resolve(dirname(config.configFile), path)
}
