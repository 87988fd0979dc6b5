import { inject, type RunnerTask, type TestContext } from 'vitest'
import { recordAttempt } from '../../../reporter/worker/record.ts'
import type { TestOptions } from '../../core/options/options.ts'
import { replayModeOfRun } from '../../core/options/replay-mode.ts'
import { HubClient } from '../../driver/hub/client.ts'
import { connectDaemon } from '../../driver/hub/connect-daemon.ts'
import { workerConnections } from '../../driver/hub/connection.ts'
import { createSession } from '../../fixtures/create-session.ts'
import type { TestSession } from '../../fixtures/page/browser.ts'
import { RidealongError } from '../../shared/errors.ts'
import { askPerson } from './ask-person.ts'
import { ruleFromSource, watchForLapse, type AskPerson } from './lapsed-session.ts'
import { useArchive } from './replay.ts'
import type { RunSettings } from './run-settings.ts'
import { lendSharedSessions, notAwaited, share } from './shared-sessions.ts'
import { supervision } from './supervision.ts'
import { attemptOf, runningTask } from './test-state.ts'
import { limitOf } from './time-limit.ts'

type Task = TestContext['task']

const sessions = new WeakMap<object, TestSession>()
/** What each test's context held before its first session. */
const bareContexts = new Map<Task, Set<string>>()

export function runSettings(): RunSettings {
  const settings = inject('ridealong')
  if (settings) return settings
  throw new RidealongError(
    'InvalidOption',
    'this Vitest project does not have the Ridealong plugin',
    "Add `plugins: [ridealong()]`, from 'ridealong/config', to its config, or run `ridealong init`.",
  )
}

export function sessionOfTask(task: object | undefined): TestSession | undefined {
  return task && sessions.get(task)
}

/** That of the test or the suite's hook that is running. Among concurrent tests there is no telling. */
export function runningSession(): TestSession | undefined {
  const task = runningTask()
  return task?.type === 'test' && task.concurrent ? undefined : sessionOfTask(task)
}

/** The same, but a test or a hook that has asked for no fixture gets one if its calls need an archive. */
export function sessionForCalls(): TestSession | undefined {
  const [session, task] = [runningSession(), '__vitest_worker__' in globalThis ? runningTask() : undefined]
  if (session || !task || task.concurrent) return session
  const { options } = runSettings()
  return (replayModeOfRun() ?? options.replay ?? 'off') === 'off'
    ? undefined
    : beginSession(task, options as TestOptions)
}

/** The run's own hub, which launches throwaway browsers and keeps what the workers share. */
export function connectOwnHub(): Promise<HubClient> {
  return workerConnections().own.get(() => HubClient.connect(runSettings().hub!))
}

function connections({ attached }: RunSettings): Pick<TestSession, 'connect' | 'connectBeside'> {
  if (!attached) return { connect: connectOwnHub }
  return { connect: () => workerConnections().daemon.get(connectDaemon), connectBeside: connectOwnHub }
}

/**
 * Vitest keeps a test's context until its file ends, and any fixture in it, a user's too, may hold all of that test's
 * traffic. A duration is set once the last attempt's last hook has run.
 */
function forgetFinishedTests(): void {
  for (const [task, bare] of bareContexts) {
    if (task.result?.duration === undefined) continue
    for (const key of Object.keys(task.context)) if (!bare.has(key)) Reflect.deleteProperty(task.context, key)
    bareContexts.delete(task)
    sessions.delete(task)
  }
}

function newSession(options?: TestOptions): TestSession {
  const settings = runSettings()
  const session = createSession({ ...settings.options, ...options }, { ...settings, ...connections(settings) })
  supervision.onSession?.(session)
  return session
}

function watchSessions(
  session: TestSession,
  { signedOutWhen }: Partial<TestOptions>,
  task?: RunnerTask,
): ReturnType<typeof watchForLapse> {
  const { interactive, signedOutSource } = runSettings()
  const ask: AskPerson = async (page, isDone) =>
    askPerson(page, isDone, await connectOwnHub(), limitOf(task) ?? limitOf(runningTask()))
  const when = signedOutWhen ?? (signedOutSource && ruleFromSource(signedOutSource))
  return watchForLapse(session, when, interactive ? ask : undefined)
}

/** For what outlives a file's tests. It has the plugin's options. */
export function workerSession(): TestSession {
  const session = newSession()
  useArchive(session, runSettings().options.replay)
  watchSessions(session, runSettings().options)
  return share(session, 'worker')
}

/**
 * Begins one attempt at a test, which ends after all of the test's fixtures, even if one of their teardowns throws. The
 * session of a suite's hook ends with the file.
 */
export function beginSession(task: RunnerTask, options: TestOptions): TestSession {
  const session = newSession(options)
  sessions.set(task, session)
  session.scope.specFile = task.file.filepath
  const archive = useArchive(session, options.replay, task)
  const whereItEnded = watchSessions(session, options, task)
  if (task.type === 'suite') return share(session, 'file')
  forgetFinishedTests()
  if (!bareContexts.has(task)) bareContexts.set(task, new Set(Object.keys(task.context)))
  const attempt = runSettings().options.report === false ? undefined : recordAttempt(task, session, options.trace)
  if (!task.concurrent) lendSharedSessions(session.scope, (...opened) => attempt?.watch(...opened))
  task.context.onTestFinished(async () => {
    const failure = task.result?.state === 'fail' ? task.result.errors?.at(-1) : undefined
    const remark = failure && failure.name !== 'SignedOut' && (await whereItEnded())
    if (remark) failure.message += `\n  ${remark}`
    const unawaited = task.result?.state === 'fail' ? undefined : notAwaited(session.scope)
    const error = unawaited ?? (await archive?.finish(task.result?.state).catch((fault: Error) => fault))
    await attempt?.keep(attemptOf(task))
    await attempt?.finish(task.result?.state === 'fail' || error !== undefined)
    await session.scope.end()
    if (error) throw error
    await archive?.save()
  })
  return session
}
