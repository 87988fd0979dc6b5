/** Ridealong's runner, for a project of a Playwright config. */
import { relative, resolve } from 'node:path'
import { getTests } from '@vitest/runner/utils'
import {
  inject,
  type RunnerTask,
  type RunnerTestFile,
  type RunnerTestSuite,
  type SerializedConfig,
  type TestRunner,
} from 'vitest'
import { migrated } from '../../core/options/playwright-config.ts'
import { RidealongError } from '../../shared/errors.ts'
import RidealongRunner from '../vitest/runner.ts'
import { lineage, stateOf } from '../vitest/suite-settings.ts'
import { runSettings } from '../vitest/test-session.ts'
import { setVariables } from './environment.ts'
import { fullConfig } from './full-config.ts'
import { configIn } from './load-config.ts'
import { awaitOutcomes, publishOutcome } from './outcomes.ts'
import { projectIds } from './plan.ts'
import { hookRequire } from './require-hooks.ts'
import { createResolver } from './sources.ts'
import './suite-context.ts'
import { translateUse } from './use-options.ts'

/** Whether `grep` and `grepInvert` let the test run. They see its project, its file and its titles. */
function isSelected(test: RunnerTask): boolean {
  const { name, grep, grepInvert = [] } = migrated.project!
  const { rootDir, tag = [] } = migrated.config!
  const titles = lineage(test).map((task) => (task === test.file ? relative(rootDir, test.file.filepath) : task.name))
  const text = ['', name, titles, tag].flat().join(' ')
  const anyMatches = (patterns: RegExp | RegExp[]): boolean => [patterns].flat().some((each) => text.search(each) >= 0)
  return (!grep || anyMatches(grep)) && !anyMatches(grepInvert ?? [])
}

/** The variables that this worker had before its first spec. */
let firstVariables: NodeJS.ProcessEnv | undefined

export default class SuiteRunner extends RidealongRunner {
  #failedDependency: string | undefined

  constructor(config: SerializedConfig) {
    // A file or a suite may declare no test. A run that finds no file still fails.
    super(Object.assign(config, { passWithNoTests: true }))
    migrated.isInUse = true
  }

  /** Each worker runs the config for itself, for what it does on the side and for values that cannot be sent. */
  async #enterProject(): Promise<void> {
    const { configFile, id, overridden, isSomeoneElse } = inject('ridealongSuiteProject')!
    const { VITEST_POOL_ID = 1, VITEST_WORKER_ID = '0' } = process.env
    setVariables(inject('ridealongSuite')?.variables ?? {})
    if (!firstVariables)
      setVariables({ TEST_PARALLEL_INDEX: String(Number(VITEST_POOL_ID) - 1), TEST_WORKER_INDEX: VITEST_WORKER_ID })
    this.#failedDependency = await awaitOutcomes()
    firstVariables ??= { ...process.env }
    hookRequire(createResolver())

    const config = fullConfig(await configIn(await super.importFile(configFile, 'collect')), configFile)
    const project = config.projects[projectIds(config).indexOf(id)]
    if (!project) {
      const remedy = 'Its projects must not depend on process.argv, which differs in a worker.'
      throw new RidealongError('InvalidOption', `in a worker, the config has no project "${id}"`, remedy)
    }
    Object.assign(migrated, { config, project, isSomeoneElse })
    if (config.tsconfig) hookRequire(createResolver(config.tsconfig))
    const { options, refusals } = translateUse(project)
    for (const name of overridden) Reflect.deleteProperty(options, name)
    for (const name of overridden) refusals.delete(name)
    if (refusals.size > 0)
      throw new RidealongError('InvalidOption', `the project "${id}" cannot run with its \`use\``, ...refusals.values())
    Object.assign(runSettings().options, options)
  }

  override async importFile(...args: Parameters<TestRunner['importFile']>): Promise<unknown> {
    if (args[1] === 'collect') await this.#enterProject()
    return super.importFile(...args)
  }

  /** Vitest asks here for the value of each fixture that has `option: true`. */
  override injectValue(name: string): unknown {
    return (migrated.project?.use[name] as unknown) ?? super.injectValue(name)
  }

  override onBeforeRunSuite(suite: RunnerTestSuite): Promise<void> {
    if (this.#failedDependency) stateOf(suite).skipped = `The project "${this.#failedDependency}" has failed.`
    else if (migrated.project && !getTests(suite).some(isSelected)) stateOf(suite).skipped = ''
    return super.onBeforeRunSuite(suite)
  }

  override onBeforeRunTask(test: RunnerTask): Promise<void> {
    if (!isSelected(test)) stateOf(test).skipped = ''
    if (migrated.project!.repeatEach > 1) test.repeats = migrated.project!.repeatEach - 1
    return super.onBeforeRunTask(test)
  }

  override async onAfterRunFiles(files: RunnerTestFile[] = []): Promise<void> {
    super.onAfterRunFiles()
    const changed = Object.entries(process.env).filter(([name, value]) => value !== firstVariables?.[name])
    const variables = Object.fromEntries(changed.filter(([name]) => !name.startsWith('VITEST_')))
    for (const { filepath, result } of files)
      await publishOutcome(resolve(filepath), {
        passed: result?.state !== 'fail' && !this.#failedDependency,
        variables,
      })
  }
}
