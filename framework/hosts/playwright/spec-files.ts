import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import picomatch from 'picomatch'
import type { FullProject } from '../../core/options/playwright-config.ts'
import { SOURCE_FILE } from './sources.ts'

function ignoredByGit(folder: string): Set<string> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']
  const { stdout } = spawnSync('git', args, { cwd: folder, encoding: 'utf8', maxBuffer: Infinity })
  return new Set((stdout ?? '').split('\0').flatMap((path) => (path ? resolve(folder, path) : [])))
}

/** The JavaScript and TypeScript under `root`, in the order of the names. `enters` may keep a folder out. */
export function sourcesUnder(root: string, obeyGit: boolean, enters = (_folder: string): boolean => true): string[] {
  if (!existsSync(root)) return []
  const ignored = obeyGit ? ignoredByGit(root) : new Set()
  const walk = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .flatMap((entry) => {
        const path = join(folder, entry.name)
        if (ignored.has(path) || ['node_modules', '.git', '.ridealong'].includes(entry.name)) return []
        if (entry.isDirectory()) return enters(path) ? walk(path) : []
        return entry.isFile() && SOURCE_FILE.test(path) ? path : []
      })
  return walk(root)
}

/** Patterns are tried on the whole path, and a glob may begin at any folder of it. */
function matcherOf(patterns: FullProject['testMatch']): (file: string) => boolean {
  const tests = [patterns].flat().map((pattern) => {
    if (typeof pattern !== 'string') return (path: string) => path.search(pattern) >= 0
    return picomatch(pattern.startsWith('**/') ? pattern : `**/${pattern}`, { dot: true, nocase: true })
  })
  return (file) => tests.some((test) => test(file.replaceAll('\\', '/')))
}

/** Gives a project's spec files. It reads each folder once, for all the projects that it is asked about. */
export function specFinder(): (project: FullProject) => string[] {
  const listed = new Map<string, string[]>()
  return ({ testDir, testMatch, testIgnore, respectGitIgnore = false }) => {
    const key = `${respectGitIgnore} ${testDir}`
    if (!listed.has(key)) listed.set(key, sourcesUnder(testDir, respectGitIgnore))
    const [matches, ignores] = [matcherOf(testMatch), matcherOf(testIgnore)]
    return listed.get(key)!.filter((file) => matches(file) && !ignores(file))
  }
}

/** A glob, from `folder`, that matches `file` alone. */
export function globOf(file: string, folder: string): string {
  return relative(folder, file)
    .replaceAll('\\', '/')
    .replace(/[!()*+?@[\]{|}]/g, '\\$&')
}
