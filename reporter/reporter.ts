import type { SerializedError, UserConsoleLog } from 'vitest'
import * as vitestNode from 'vitest/node'
import type { Reporter, TestCase, TestModule, TestProject, TestRunEndReason, TestSuite, Vitest } from 'vitest/node'
import { FORMAT_VERSION, type Delivery } from './model/model.ts'
import { OUTPUT_CALLS, requireHooks } from './model/private-hooks.ts'
import { rename } from './model/rename.ts'
import { missingShards } from './shards.ts'
import { Sources } from './sources.ts'
import { Terminal } from './terminal.ts'

/** Reporters whose output a program reads. Unless it goes to a file, nothing else may be on stdout. */
const MACHINE_REPORTERS = new Set(['json', 'junit', 'tap', 'tap-flat'])

function namedReporters({ config }: Vitest): [name: string, options?: { outputFile?: string }][] {
  return config.reporters.filter((entry) => Array.isArray(entry)) as ReturnType<typeof namedReporters>
}

function isStdoutTaken(vitest: Vitest): boolean {
  const { outputFile } = vitest.config
  return namedReporters(vitest).some(([name, options]) => {
    const file = options?.outputFile ?? (typeof outputFile === 'string' ? outputFile : outputFile?.[name])
    return MACHINE_REPORTERS.has(name) && (!file || name.startsWith('tap'))
  })
}

/** Runs beside Vitest's own reporters, once for all the Ridealong projects of a run. */
class RidealongReporter implements Reporter {
  /** The projects that want a report. */
  readonly projects = new Set<TestProject>()
  readonly #sources = new Sources()
  readonly #deliveries = new Map<string, Delivery>()
  readonly #browsers = new Set<string>()
  /** Those that a merge has results from. */
  readonly #shards = new Set<string>()
  readonly #terminal: Terminal
  #newerFormat: number | undefined

  constructor(private readonly vitest: Vitest) {
    const { logger } = vitest
    const highlight = logger.highlight.bind(logger)
    this.#terminal = new Terminal(highlight('probe.js', 'null') !== 'null')
    // Vitest reads the code frame under an error from disk, with any password that the spec spells out.
    logger.highlight = (file, source) => highlight(file, this.#sources.clean(file, source))
  }

  onTestRunStart(): void {
    this.#sources.forgetText()
    this.#browsers.clear()
  }

  onUserConsoleLog(log: UserConsoleLog & Pick<Delivery, 'names'>): void {
    this.#rename(log.names)
  }

  onTestCaseResult(test: TestCase): void {
    this.#receive(test)
    if (test.result().state === 'failed') this.#stopIfSignedOut(test.result().errors)
  }

  onTestSuiteResult(suite: TestSuite): void {
    this.#receive(suite)
    this.#stopIfSignedOut(suite.errors())
  }

  onTestModuleEnd(module: TestModule): void {
    const meta = module.meta() as { ridealong?: Delivery }
    if (meta.ridealong?.shard) this.#shards.add(meta.ridealong.shard)
    // A blob does not say which shard it is, so each of its files does.
    if (this.#shard) meta.ridealong = { version: FORMAT_VERSION, ...meta.ridealong, shard: this.#shard }
    this.#receive(module)
    this.#stopIfSignedOut(module.errors())
  }

  async onTestRunEnd(
    ran: readonly TestModule[],
    unhandled: readonly SerializedError[],
    reason: TestRunEndReason,
  ): Promise<void> {
    const isOurs = ({ project }: TestModule): boolean => this.projects.has(project)
    if (!ran.some(isOurs)) return
    // While this loads, Vitest's reporters print their summary, so ours comes after it.
    const { publish } = await import('./publish.ts')
    if (this.#newerFormat !== undefined) {
      const problem = `a newer Ridealong recorded these results (format ${this.#newerFormat}, and this one reads ${FORMAT_VERSION})`
      return this.#print([this.#terminal.line('Report', `not written: ${problem}. Merge them with that version.`)])
    }
    const { root } = this.vitest.config
    // In watch mode, also the files that did not run again.
    const modules = this.vitest.state.getTestModules().filter(isOurs)
    const run = {
      modules,
      unhandled,
      tasks: this.vitest.state.idMap,
      deliveries: this.#deliveries,
      sources: this.#sources,
      root,
    }
    const ending = {
      interrupted: reason === 'interrupted',
      shard: this.#shard,
      missingShards: missingShards(this.#shards),
    }
    this.#print(publish(run, ending, this.#terminal))
  }

  get #shard(): string | undefined {
    const { shard } = this.vitest.config
    return shard && `${shard.index}/${shard.count}`
  }

  #receive(entity: TestCase | TestSuite | TestModule): void {
    const meta = entity.meta() as { ridealong?: Delivery }
    const delivery = meta.ridealong
    this.#deliveries.delete(entity.id)
    if (!delivery) return
    // A blob has to carry it to the merge. Anywhere else, such as in the JSON report, it would be clutter.
    if (!namedReporters(this.vitest).some(([name]) => name === 'blob')) delete meta.ridealong
    if (delivery.version > FORMAT_VERSION) return void (this.#newerFormat = delivery.version)

    this.#deliveries.set(entity.id, delivery)
    this.#rename(delivery.names)
    for (const secrets of delivery.sources ?? []) this.#sources.note(entity.project.config.root, secrets)
    for (const browser of delivery.browsers ?? []) {
      if (!this.#browsers.has(browser)) this.#print([this.#terminal.line('Browser', browser)])
      this.#browsers.add(browser)
    }
  }

  /** Each further test would fail for the same cause. */
  #stopIfSignedOut(errors: readonly SerializedError[] | undefined): void {
    if (errors?.at(-1)?.name === 'SignedOut') void this.vitest.cancelCurrentRun('test-failure')
  }

  #rename(names: Delivery['names'] = {}): void {
    for (const [id, name] of Object.entries(names)) {
      const task = this.vitest.state.idMap.get(id)
      if (task) rename(task, name)
    }
  }

  #print(lines: string[]): void {
    this.vitest.logger[isStdoutTaken(this.vitest) ? 'error' : 'log'](lines.join('\n'))
  }
}

/** With `report` off, it still keeps secrets out of what Vitest prints. */
export function addReporter(vitest: Vitest, project: TestProject, report: boolean): void {
  requireHooks(vitestNode, ['createMethodsRPC'])
  requireHooks(vitestNode.createMethodsRPC(project), OUTPUT_CALLS)
  requireHooks(vitest.logger, ['highlight'])
  const { reporters } = vitest.config
  // By name, since each project's config may have loaded this module anew.
  let reporter = reporters.find((entry) => entry.constructor.name === RidealongReporter.name) as
    | RidealongReporter
    | undefined
  // First, so that the others print names that it has already redacted.
  if (!reporter) reporters.unshift((reporter = new RidealongReporter(vitest)))
  if (report) reporter.projects.add(project)
}
