import { inject, type TestContext } from 'vitest'
import { recordAttempt } from '../../reporter/worker/record.ts'
import { HubClient } from '../hub/client.ts'
import { connectDaemon } from '../hub/connect-daemon.ts'
import { connectDesktop } from '../mac/desktop.ts'
import type { Ride } from '../page/browser.ts'
import { RidealongError } from '../protocol/errors.ts'
import { redactor } from '../secrets/redactor.ts'
import { Scope } from '../steps/scope.ts'
import { workerConnection } from './connection.ts'
import { checkOptions, type TestOptions } from './options.ts'
import type { RunSettings } from './run-settings.ts'

type Task = TestContext['task']

const rides = new WeakMap<object, Ride>()
/** What each test's context held before its first ride. */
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

export function rideOfTask(task: object | undefined): Ride | undefined {
  return task && rides.get(task)
}

function connect(): Promise<HubClient> {
  const { hub } = runSettings()
  return workerConnection().get(() => (hub ? HubClient.connect(hub) : connectDaemon()))
}

function notAwaited(scope: Scope): Error | undefined {
  const [first] = scope.unawaited
  if (!first) return undefined
  const remedy = 'Put `await` before it. Without that, the test goes on before the outcome is known.'
  return first.site.blame(new RidealongError('NotAwaited', redactor.text(`${first.title} was not awaited`), remedy))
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
    rides.delete(task)
  }
}

/** Begins one attempt at a test. It ends after all of the test's fixtures, even if one of their teardowns throws. */
export function beginRide(task: Task, onTestFinished: TestContext['onTestFinished'], options: TestOptions): Ride {
  const { timeout, trace, storageState: _state, signIn: _signIn, ...pageOptions } = checkOptions(options)
  redactor.configure(runSettings().options.secrets?.filter((secret) => secret !== undefined) ?? [])
  const ride: Ride = { scope: new Scope(timeout), options: pageOptions, connect, contextHooks: new Set() }
  forgetFinishedTests()
  if (!bareContexts.has(task)) bareContexts.set(task, new Set(Object.keys(task.context)))
  rides.set(task, ride)
  connectDesktop(ride.scope, runSettings().options.mac, runSettings().bridgeError)
  const attempt = runSettings().options.report === false ? undefined : recordAttempt(task, ride, trace)

  onTestFinished(async () => {
    const error = task.result?.state === 'fail' ? undefined : notAwaited(ride.scope)
    await attempt?.finish(task.result?.state === 'fail' || error !== undefined)
    await ride.scope.end()
    if (error) throw error
  })
  return ride
}
