/** A global setup. It starts a Playwright config's web servers, and runs its `globalSetup` and `globalTeardown`. */
import { dirname, relative } from 'node:path'
import type { TestProject } from 'vitest/node'
import type { FullConfig } from '../../core/options/playwright-config.ts'
import { startLaunchHub } from '../../driver/launch/launch-hub.ts'
import { formatDuration, RidealongError } from '../../shared/errors.ts'
import { withVariables } from './environment.ts'
import { hookRequire } from './require-hooks.ts'
import { createResolver } from './sources.ts'
import { otherEngine } from './use-options.ts'
import './suite-context.ts'
import type { Suite } from './vitest-config.ts'
import { startWebServer } from './web-server.ts'

type CleanUp = () => unknown

/** Runs a module's default export, and gives what that returns. */
async function runScript(root: TestProject, config: FullConfig, script: string): Promise<unknown> {
  const resolveSource = createResolver(config.tsconfig)
  const file = resolveSource(script, config.configFile) ?? resolveSource(`./${script}`, config.configFile) ?? script
  const { default: run } = await root.import<{ default?: unknown }>(file)
  if (typeof run === 'function') return run(config) as unknown
  const remedy = 'Write `export default async (config) => { … }`.'
  throw new RidealongError('InvalidOption', `${relative(process.cwd(), file)} has no function as its export`, remedy)
}

/** The last comes first, and each runs even if one before it has failed. */
async function runAll(cleanUps: CleanUp[]): Promise<void> {
  try {
    await cleanUps.pop()?.()
  } finally {
    if (cleanUps.length > 0) await runAll(cleanUps)
  }
}

function limitRun({ vitest }: TestProject, timeout: number): CleanUp {
  const timer = setTimeout(() => {
    vitest.logger.error(`The run is stopped: its \`globalTimeout\` of ${formatDuration(timeout)} is up.`)
    process.exitCode = 1
    void vitest.cancelCurrentRun('test-failure')
  }, timeout)
  return () => clearTimeout(timer)
}

export default async function setUp(root: TestProject): Promise<() => Promise<void>> {
  const { vitest } = root
  const suite = root.vite.config.plugins.find(({ name }) => name === 'ridealong:suite')!.api as Suite
  const { config, plan } = suite
  const leftOut = config.projects.filter(otherEngine).map((project) => project.name || otherEngine(project))
  if (leftOut.length > 0) vitest.logger.error(`Left out, as they need another browser engine: ${leftOut.join(', ')}`)

  hookRequire(createResolver(config.tsconfig))
  const hub = await startLaunchHub({})
  const cleanUps: CleanUp[] = [() => hub.close()]
  if (config.globalTimeout && !vitest.config.watch) cleanUps.push(limitRun(root, config.globalTimeout))
  const running = plan.filter(({ id }) => vitest.projects.some(({ name }) => name === id))
  const servers = [config, ...running.map(({ project }) => project)].flatMap(({ webServer = [] }) => webServer)

  const variables = await withVariables(suite.variables, async () => {
    try {
      for (const server of new Set(servers)) cleanUps.push(await startWebServer(server, dirname(config.configFile)))
      for (const script of [config.globalTeardown ?? []].flat()) cleanUps.push(() => runScript(root, config, script))
      for (const script of [config.globalSetup ?? []].flat()) {
        const result = await runScript(root, config, script)
        if (typeof result === 'function') cleanUps.push(result as CleanUp)
      }
    } catch (error) {
      await runAll(cleanUps).catch((later: unknown) => vitest.logger.printError(later))
      throw error
    }
  })
  root.provide('ridealongSuite', { hub: hub.pairing, variables })
  return async () => {
    try {
      await withVariables(variables, () => runAll(cleanUps))
    } catch (error) {
      // Vitest prints it, and would still end well.
      process.exitCode = 1
      throw error
    } finally {
      // What a global setup leaves open would keep Vitest's command waiting for all of its teardown time.
      if (!vitest.config.watch && /vitest(?:\.mjs)?$/.test(process.argv[1] ?? ''))
        setTimeout(() => process.exit(), 10_000).unref()
    }
  }
}
