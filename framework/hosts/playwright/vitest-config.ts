/** The Vitest config for a Playwright config. */
import { dirname } from 'node:path'
import type { Plugin, TestProjectInlineConfiguration, ViteUserConfig } from 'vitest/config'
import type { Reporter } from 'vitest/node'
import { builtFile } from '../../core/files/package-files.ts'
import type { RidealongOptions } from '../../core/options/options.ts'
import type { FullConfig } from '../../core/options/playwright-config.ts'
import { ridealong } from '../vitest/plugin.ts'
import { compilePlugin, librariesOnPlaywright } from './compile-plugin.ts'
import { usersVariables, withVariables, type Variables } from './environment.ts'
import { defined, fullConfig, workerCount } from './full-config.ts'
import { loadConfig, packageFolder } from './load-config.ts'
import { planProjects, supportOf, type PlannedProject } from './plan.ts'
import { vitestReporters } from './reporters.ts'
import { includeSupport, sequencerFor } from './run-order.ts'
import { createResolver } from './sources.ts'
import { globOf } from './spec-files.ts'
import type { SuiteProject } from './suite-context.ts'
import { translateUse } from './use-options.ts'

/** What the global setup finds in the root's plugin. */
export interface Suite {
  config: FullConfig
  plan: PlannedProject[]
  variables: Variables
}

function contextOf({ config, plan }: Suite, planned: PlannedProject, options: RidealongOptions): SuiteProject {
  const filesOf = (projects: PlannedProject[], mustPass: boolean): SuiteProject['before'] =>
    projects.flatMap(({ id, files }) => files.map((file) => ({ id, file, mustPass })))
  const tornDown = plan.filter(({ teardown }) => teardown === planned)
  const users = new Set(
    plan.flatMap(({ project: { use } }) => (use.storageState ? JSON.stringify(use.storageState) : [])),
  )
  return {
    configFile: config.configFile,
    id: planned.id,
    overridden: Object.keys(defined(options)),
    before: [...filesOf(tornDown, false), ...filesOf(planned.dependencies, true)],
    isAwaited: planned.teardown !== undefined || supportOf(plan).has(planned),
    // One person cannot stand for several users, and a setup project must not sign in over their session.
    isSomeoneElse: users.size > 1 || supportOf(plan).has(planned),
  }
}

/** Vitest's 10 s would cut short a global teardown that stops containers or drops a database. */
const TEARDOWN_TIMEOUT = 600_000

const FAIL_ON_FLAKY: Reporter = {
  onTestRunEnd(modules) {
    const flaky = modules
      .flatMap((module) => [...module.children.allTests()])
      .filter((test) => test.diagnostic()?.flaky)
    if (flaky.length === 0) return
    console.error(`The run fails for \`failOnFlakyTests\`: ${flaky.length} passed only on a retry.`)
    process.exitCode = 1
  },
}

function vitestConfig(suite: Suite, options: RidealongOptions): ViteUserConfig {
  const { config, plan } = suite
  const folder = dirname(config.configFile)
  const [resolver, libraries] = [
    createResolver(config.tsconfig),
    librariesOnPlaywright(packageFolder(folder) ?? folder),
  ]
  const workersOf = ({ project }: PlannedProject): number | undefined =>
    project.workers ? Math.min(workerCount(project.workers), config.workers) : undefined
  // Vitest runs projects side by side only if they have the same number of workers.
  const widths = [...new Set(plan.map(workersOf))]
  const support = supportOf(plan)
  const order: Plugin = {
    name: 'ridealong:project-order',
    configureVitest: (context) => includeSupport(plan, context, projectConfig),
  }

  function projectConfig(planned: PlannedProject): TestProjectInlineConfiguration {
    const { id, project, files, stage } = planned
    const plugin = ridealong({ ...translateUse(project).options, ...defined(options) })
    return {
      // Vitest 5 would have each project inherit the root's config. Vitest 4 does not, and has no type for this value.
      extends: false as never,
      plugins: [compilePlugin(resolver, libraries), plugin, order],
      test: {
        name: id,
        dir: project.testDir,
        include: files.map((file) => globOf(file, project.testDir)),
        exclude: [],
        runner: builtFile('playwright-runner.js'),
        // In a worker that took further files, a file's `test.use` and the worker fixtures made from it would stay.
        isolate: true,
        maxWorkers: workersOf(planned),
        // Vitest puts a project of group 0 last if it has one worker.
        sequence: { groupOrder: 1 + stage * widths.length + widths.indexOf(workersOf(planned)) },
        includeTaskLocation: true,
        allowOnly: !config.forbidOnly,
        bail: config.maxFailures,
        retry: project.retries,
        testTimeout: project.timeout,
        hookTimeout: project.timeout,
        provide: { ridealongSuiteProject: contextOf(suite, planned, options) },
      },
    }
  }

  return {
    plugins: [compilePlugin(resolver, libraries), { name: 'ridealong:suite', api: suite }],
    test: defined({
      // The command line takes its options from the first, which should not be a setup project.
      projects: plan.toSorted((a, b) => Number(support.has(a)) - Number(support.has(b))).map(projectConfig),
      globalSetup: [builtFile('playwright-setup.js')],
      maxWorkers: config.workers,
      bail: config.maxFailures,
      reporters: [...vitestReporters(config), ...(config.failOnFlakyTests ? [FAIL_ON_FLAKY] : [])],
      // Vitest would run a suite's `afterEach` hooks from the last to the first.
      sequence: { sequencer: sequencerFor(plan), hooks: 'list' },
      teardownTimeout: TEARDOWN_TIMEOUT,
      shard: config.shard ? `${config.shard.current}/${config.shard.total}` : undefined,
      silent: config.quiet,
      update: { all: 'all', changed: 'all', none: 'none' }[config.updateSnapshots ?? ''],
    }) as ViteUserConfig['test'],
  }
}

export async function translateConfig(path: string, options: RidealongOptions): Promise<ViteUserConfig> {
  let config!: FullConfig
  const variables = await withVariables(usersVariables(), async () => {
    config = fullConfig(await loadConfig(path), path)
  })
  return vitestConfig({ config, plan: planProjects(config), variables }, options)
}
