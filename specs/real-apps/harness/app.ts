import type { Page } from 'ridealong'
import { eventually, start, type StartOptions } from '../../system/harness/processes.ts'
import type { USER } from './sign-in.ts'

/** Somebody else's app, running on loopback. It is stopped when the test file ends. */
export interface App {
  /** With a slash at its end. */
  url: string
  user: typeof USER
  /** Goes through the app's own sign-in. It takes a page of Playwright's too. */
  signIn(page: Page): Promise<void>
  /** Back to the data that it started with. Who is signed in stays so. Close the app's pages first: they may save. */
  reset(): Promise<void>
  stop(): Promise<void>
}

export type Running = Pick<App, 'url' | 'reset' | 'stop'>

/** Starts a server, and waits until `url` answers. Gives what stops it. */
export async function startServer(url: string, [command, ...args]: string[], options?: StartOptions) {
  const server = start(command!, args, options)
  let hasEnded = false
  const ended = server.ended.finally(() => (hasEnded = true))
  await eventually(async () => hasEnded || (await fetch(url, { redirect: 'manual' })).arrayBuffer(), 120_000)
  if (hasEnded) throw new Error(`${command} has ended:\n${server.output()}`)
  return async () => {
    if (hasEnded) return
    // A process that it has started in a group of its own, such as a kernel, may keep its output open for a while.
    const exited = new Promise((resolve) => server.child.once('exit', resolve))
    server.signalGroup('SIGKILL')
    await Promise.race([exited, ended])
  }
}

/** Calls a JSON API, and throws if that refuses. */
export function apiAt(base: string, headers: Record<string, string>) {
  return async (method: string, path: string, body?: unknown): Promise<any> => {
    const init = { method, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) }
    const response = await fetch(base + path, init)
    const text = await response.text()
    if (!response.ok) throw new Error(`${method} ${base}${path}: ${response.status} ${text}`)
    return text ? JSON.parse(text) : undefined
  }
}
