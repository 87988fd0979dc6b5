/** Fills in what a Playwright config and its projects leave out. */
import { availableParallelism } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { FullConfig, FullProject, PlaywrightTestConfig, Project } from '../../core/options/playwright-config.ts'

const INHERITED = [
  'expect',
  'fullyParallel',
  'grep',
  'grepInvert',
  'ignoreSnapshots',
  'metadata',
  'name',
  'outputDir',
  'repeatEach',
  'respectGitIgnore',
  'retries',
  'snapshotDir',
  'snapshotPathTemplate',
  'testDir',
  'testIgnore',
  'testMatch',
  'timeout',
] as const

export function defined<T extends object>(values: T | undefined): Partial<T> {
  return Object.fromEntries(Object.entries(values ?? {}).filter(([, value]) => value !== undefined)) as Partial<T>
}

export function workerCount(workers: number | string): number {
  const share = typeof workers === 'string' && workers.endsWith('%') ? availableParallelism() / 100 : 1
  return Math.max(1, Math.floor(Number.parseFloat(String(workers)) * share) || 1)
}

function fullProject(config: PlaywrightTestConfig, own: Project, folder: string): FullProject {
  const project: Project = {
    ...defined(Object.fromEntries(INHERITED.map((name) => [name, config[name]]))),
    ...defined(own),
  }
  const testDir = resolve(folder, project.testDir ?? '.')
  const server = own.webServer ?? config.webServer
  const port = Array.isArray(server) ? undefined : server?.port
  const { retries = 0 } = project
  return {
    dependencies: [],
    expect: {},
    metadata: {},
    name: '',
    repeatEach: 1,
    respectGitIgnore: project.testDir === undefined,
    testIgnore: [],
    testMatch: '**/*.@(spec|test).?(c|m)[jt]s?(x)',
    timeout: 30_000,
    ...project,
    outputDir: project.outputDir ? resolve(folder, project.outputDir) : join(folder, '.ridealong/output'),
    retries: Array.isArray(retries) ? Math.max(0, ...retries.map(({ count }) => count)) : retries,
    snapshotDir: resolve(folder, project.snapshotDir ?? testDir),
    testDir,
    use: { ...(port && { baseURL: `http://localhost:${port}` }), ...defined(config.use), ...defined(own.use) },
  }
}

export function fullConfig(config: PlaywrightTestConfig, configFile: string): FullConfig {
  const folder = dirname(configFile)
  return {
    ...config,
    configFile,
    metadata: config.metadata ?? {},
    projects: (config.projects ?? [{}]).map((project) => fullProject(config, project, folder)),
    rootDir: resolve(folder, config.testDir ?? '.'),
    tsconfig: config.tsconfig && resolve(folder, config.tsconfig),
    workers: workerCount(config.workers ?? '50%'),
  }
}
