import { join } from 'node:path'
import { migrated, type FullConfig, type FullProject } from '../../core/options/playwright-config.ts'
import { runSettings } from './test-session.ts'
import { host } from './test-state.ts'

/** What a worker's fixture gets as its last argument. */
export class WorkerInfo {
  /** Differs between the workers that run at one time. From 0. */
  readonly parallelIndex: number = Number(process.env.VITEST_POOL_ID ?? 1) - 1
  /** Differs between all workers of a run. */
  readonly workerIndex: number = Number(process.env.VITEST_WORKER_ID ?? 0)

  /** The project. `use` has the plugin's options or, where the suite has a Playwright config, that one's. */
  get project(): FullProject {
    if (migrated.project) return migrated.project
    const { options, root } = runSettings()
    const { name = '', retry = 0, testTimeout = 0 } = host.config ?? {}
    return {
      name,
      use: options,
      dependencies: [],
      expect: { timeout: options.timeout },
      metadata: {},
      outputDir: join(root, '.ridealong/output'),
      repeatEach: 1,
      retries: typeof retry === 'number' ? retry : (retry.count ?? 0),
      snapshotDir: root,
      testDir: root,
      testIgnore: [],
      testMatch: [],
      timeout: testTimeout,
    }
  }

  /** The run. Without a Playwright config, `projects` has only this one, and `configFile` is empty. */
  get config(): FullConfig {
    const [rootDir, workers] = [runSettings().root, host.config?.maxWorkers ?? 1]
    return migrated.config ?? { configFile: '', metadata: {}, projects: [this.project], rootDir, workers }
  }
}
