/** `request.newContext()`, and the client of the `request` fixture. */
import { checkOptionNames } from '../../core/options/arguments.ts'
import type { TestOptions } from '../../core/options/options.ts'
import { createSession } from '../../fixtures/create-session.ts'
import { ownClient } from '../../fixtures/page/api-clients.ts'
import type { TestSession } from '../../fixtures/page/browser.ts'
import { identityFrom } from '../../fixtures/page/identity.ts'
import type { APIContextOptions, APIRequestContext } from '../../fixtures/request/api-request.ts'
import { identityOfTest, notePluginOption } from './sign-in.ts'
import { runningSession, sessionForCalls, workerSession } from './test-session.ts'
import { IN_WORKER, runningTask } from './test-state.ts'

const NAMES =
  'baseURL clientCertificates extraHTTPHeaders failOnStatusCode httpCredentials ignoreHTTPSErrors maxRedirects proxy storageState timeout userAgent'.split(
    ' ',
  )

/** Makes API clients. */
export interface APIRequest {
  /** A client with cookies of its own. It may be kept from one test to the next. */
  newContext(options?: APIContextOptions): Promise<APIRequestContext>
}

let idle: TestSession | undefined

/** The session for a call that no test makes. A global setup runs outside of any project, and has no options. */
function idleSession(): TestSession {
  const connect = (): never => {
    throw new Error('an API client has no browser')
  }
  return (idle ??= IN_WORKER ? workerSession() : createSession({}, { connect }))
}

/** Without `task`, the options of `session` are the plugin's. */
export function clientOf(session: TestSession, task?: object, given: APIContextOptions = {}): APIRequestContext {
  const plugins = {}
  for (const name of ['signIn', 'storageState']) notePluginOption(plugins, name)
  const { signIn, storageState } = session.options as Partial<TestOptions>
  const identity =
    'storageState' in given || !(signIn || storageState)
      ? identityFrom(given.storageState, session.scope.root, false)
      : identityOfTest(session, task ?? plugins, { signIn, storageState })
  const options = { ...session.options, timeout: undefined, ...given }
  return ownClient(session, identity, () => {
    const owner = session.scope.signal.aborted || session === idle ? (sessionForCalls() ?? idleSession()) : session
    return { scope: owner.scope, options }
  })
}

/** Makes API clients: `const api = await request.newContext({ baseURL })`. */
export const request: APIRequest = {
  async newContext(options) {
    checkOptionNames('request.newContext()', options, NAMES)
    const session = runningSession()
    return session ? clientOf(session, runningTask(), options) : clientOf(idleSession(), undefined, options)
  },
}
