/** Starts a server by its shell command, and waits until it is ready. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { get as getHttp } from 'node:http'
import { get as getHttps } from 'node:https'
import { connect } from 'node:net'
import { setTimeout as pause } from 'node:timers/promises'
import { redactor } from '../../core/secrets/redactor.ts'
import { formatDuration, RidealongError } from '../../shared/errors.ts'
import { reapAtExit } from './reaper.ts'

export interface ServerCommand {
  command: string
  cwd: string
  env?: NodeJS.ProcessEnv
  url: string | undefined
  /** Use a server that already listens at `url`. Otherwise that is an error. */
  reuse?: boolean
  timeout?: number
  /** What it is sent, and how long it then has, before it is killed. 0 is as long as it takes. */
  shutdown?: { signal: NodeJS.Signals; timeout: number }
  /** How an error names the user's settings. */
  names: { reuse: string; check: string }
  isReady(deadline: number, isListening: () => Promise<boolean>): Promise<boolean>
  onOutput?(stream: 'stdout' | 'stderr', text: string): void
}

const START_MS = 60_000
/** A server has no way to say that it listens. */
const PROBE_MS = 25

function isListening(url: string): Promise<boolean> {
  const { hostname, port, protocol } = new URL(url)
  const socket = connect({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (protocol === 'https:' ? 443 : 80)),
    timeout: 1000,
  })
  return new Promise<boolean>((done) => {
    socket
      .on('connect', () => done(true))
      .on('error', () => done(false))
      .on('timeout', () => done(false))
  }).finally(() => socket.destroy())
}

/** The status that `url` answers with, if it does. A development server's certificate may be its own. */
export function statusAt(url: string, deadline: number): Promise<number | undefined> {
  const options = {
    agent: false,
    rejectUnauthorized: false,
    signal: AbortSignal.timeout(Math.max(deadline - Date.now(), 1)),
  }
  return new Promise((done) => {
    const request = (url.startsWith('https:') ? getHttps : getHttp)(url, options, ({ statusCode }) => {
      done(statusCode)
      request.destroy()
    }).on('error', () => done(undefined))
  })
}

/** Gives the function that stops it. */
export async function startServer(server: ServerCommand): Promise<() => Promise<void>> {
  const { command, cwd, env, url, timeout = START_MS, shutdown, names } = server
  const listens = async (): Promise<boolean> => url !== undefined && (await isListening(url))
  if (await listens()) {
    if (server.reuse) return () => Promise.resolve()
    throw new RidealongError(
      'PortTaken',
      `something already listens at ${url}, so the site cannot start there`,
      `End that program or choose another port. If it is the site itself, set ${names.reuse} to true.`,
    )
  }
  const detached = process.platform !== 'win32'
  const child = spawn(command, { cwd, env, shell: true, detached, stdio: ['ignore', 'pipe', 'pipe'] })
  const kill = reapAtExit({ pid: child.pid })
  let output = ''
  let ending: string | undefined
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-20_000)
      server.onOutput?.(stream, text)
    })
  }
  const awaited = url ? `${url} answered` : 'it was ready'
  child.once('error', (error) => (ending = `could not be run: ${error.message}`))
  child.once('close', (code, signal) => (ending = `ended with ${signal ?? `code ${code}`} before ${awaited}`))

  async function stop(): Promise<void> {
    if (shutdown && detached && ending === undefined) {
      const signal = shutdown.timeout ? AbortSignal.timeout(shutdown.timeout) : undefined
      await Promise.allSettled([
        once(child, 'close', { signal }),
        (async () => process.kill(-child.pid!, shutdown.signal))(),
      ])
    }
    await kill()
  }

  for (const deadline = Date.now() + timeout; Date.now() < deadline; await pause(PROBE_MS)) {
    const hadEnded = ending !== undefined
    if (await server.isReady(deadline, listens)) return stop
    if (hadEnded) break
  }
  const late = `${url ? `did not answer at ${url}` : 'was not ready'} within ${formatDuration(timeout)}`
  const summary = `the site's command ${ending ?? late}`
  await kill()
  const printed = redactor.text(output).trim().split('\n').slice(-15).join('\n')
  throw new RidealongError('SiteFailed', summary, redactor.text(`$ ${command}`), printed, `Check ${names.check}.`)
}
