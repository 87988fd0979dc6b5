/** Vitest's runner, with what Playwright's does beyond it: serial suites, times that move, and pages that tests share. */
import { isMainThread } from 'node:worker_threads'
import { TestRunner, type RunnerTask, type RunnerTestSuite, type SerializedConfig } from 'vitest'
import { RidealongError } from '../../shared/errors.ts'
import { OPTION_NAMES } from './fixtures.ts'
import { runConditionsFirst } from './hooks.ts'
import { endSuiteSessions } from './shared-sessions.ts'
import { lineage, stateOf } from './suite-settings.ts'
import { supervision } from './supervision.ts'
import { attemptOf, beginAttempt, declarations, host } from './test-state.ts'
import { TimeLimit } from './time-limit.ts'

function reasonToSkip(task: RunnerTask): string | undefined {
  return lineage(task)
    .map((each) => stateOf(each).skipped)
    .find((reason) => reason !== undefined)
}

/** The options that earlier files of this worker have set at their top, and which file did. */
const leftOver = new Map<string, string>()

/** Without `isolate`, Vitest keeps what a file has set at its top for the worker's next files. They may be another user's. */
function refuseLeftOverOptions(file: RunnerTestSuite, beforeAll: object[]): void {
  const own = stateOf(file).uses.flatMap(Object.keys)
  const [name, setter] = [...leftOver].find(([option]) => !own.includes(option)) ?? []
  for (const option of OPTION_NAMES) if (own.includes(option)) leftOver.set(option, file.name)
  if (!name) return
  beforeAll.unshift(() => {
    const remedy = 'Put that call inside a test.describe(), or turn `isolate` on.'
    throw new RidealongError(
      'InvalidOption',
      `this file would run with the \`${name}\` that ${setter} sets at its top`,
      remedy,
    )
  })
}

export default class RidealongRunner extends TestRunner {
  constructor(config: SerializedConfig) {
    super(config)
    host.config = config
    // In a monorepo, Vitest starts each worker in the top folder. A thread cannot have a folder of its own.
    if (isMainThread) process.chdir(config.root)
  }

  override async onBeforeRunSuite(suite: RunnerTestSuite): Promise<void> {
    await super.onBeforeRunSuite(suite)
    const hooks = TestRunner.getSuiteHooks(suite)
    // A file that could not be collected has none.
    if (!hooks) return
    if (reasonToSkip(suite) !== undefined) Object.assign(hooks, { beforeAll: [], afterAll: [] })
    runConditionsFirst(hooks.beforeEach)
    if (suite === suite.file) refuseLeftOverOptions(suite, hooks.beforeAll)
    if (suite === suite.file) hooks.aroundAll.unshift((run) => run().finally(endSuiteSessions))
  }

  override onBeforeRunTask(test: RunnerTask): Promise<void> {
    const note = reasonToSkip(test)
    if (note !== undefined && test.mode === 'run')
      Object.assign(test, { mode: 'skip', result: { state: 'skip', note: note || undefined } })
    return super.onBeforeRunTask(test)
  }

  override onBeforeTryTask(...args: Parameters<TestRunner['onBeforeTryTask']>): void {
    super.onBeforeTryTask(...args)
    const [test] = args
    const states = lineage(test).map(stateOf)
    const attempt = beginAttempt(
      test,
      states.flatMap(({ annotations }) => annotations),
    )
    const declared = declarations.get(test)
    if (!declared || test.type !== 'test') return
    attempt.slow = states.some(({ slow }) => slow)
    test.timeout = declared.timeout * (attempt.slow ? 3 : 1)
    Object.assign(test.context, { signal: AbortSignal.any([test.context.signal, attempt.expiry.signal]) })
  }

  async runTask(test: RunnerTask): Promise<void> {
    if (test.type !== 'test') return
    const [body, declared] = [TestRunner.getTestFn(test), declarations.get(test)]
    if (!declared) return supervision.runBody ? supervision.runBody('Test', test, body) : body()
    await new TimeLimit('Test', test.timeout, declared.site).run(test, body, (error) =>
      attemptOf(test).expiry.abort(error),
    )
  }

  override onAfterRunTask(test: RunnerTask): void {
    super.onAfterRunTask(test)
    const serial = test.result?.state === 'fail' && lineage(test).find((suite) => stateOf(suite).serial)
    if (serial) stateOf(serial).skipped = 'An earlier test of its serial suite has failed.'
  }
}
