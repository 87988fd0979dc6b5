import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { createServer } from 'node:http'
import { connect, type AddressInfo } from 'node:net'
import { resolve } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import type { SiteCommand } from '../../core/options/options.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { formatDuration, RidealongError } from '../../shared/errors.ts'
import { reapAtExit } from './reaper.ts'

export interface Site {
  url: string
  close(): Promise<void>
}

const START_MS = 60_000
/** A server has no way to say that it listens. */
const PROBE_MS = 25

async function serveFolder(folder: string): Promise<Site> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new RidealongError(
      'SiteFailed',
      `the site folder ${folder} does not exist`,
      'Build it first, or correct the `site` option. A URL goes in `baseURL`.',
    )
  }
  const { default: sirv } = await import('sirv')
  const server = createServer(sirv(folder, { dev: true }))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}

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

/** A dev server may listen long before it has anything to serve. Over https, whose certificate may be its own, listening has to do. */
async function isReady(url: string, deadline: number): Promise<boolean> {
  if (!(await isListening(url))) return false
  if (url.startsWith('https:')) return true
  const signal = AbortSignal.timeout(Math.max(deadline - Date.now(), 1))
  const [answer] = await Promise.allSettled([fetch(url, { redirect: 'manual', signal })])
  if (answer.status === 'rejected') return false
  await answer.value.body?.cancel()
  return answer.value.status < 502
}

async function startCommand({ command, url, reuse, timeout = START_MS }: SiteCommand, root: string): Promise<Site> {
  if (await isListening(url)) {
    if (reuse) return { url, close: () => Promise.resolve() }
    throw new RidealongError(
      'PortTaken',
      `something already listens at ${url}, so the site cannot start there`,
      'End that program or choose another port. If it is the site itself, set `site.reuse` to true.',
    )
  }
  const child = spawn(command, {
    cwd: root,
    shell: true,
    detached: process.platform !== 'win32',
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const close = reapAtExit({ pid: child.pid })
  let output = ''
  let ending: string | undefined
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-20_000)))
  child.once('error', (error) => (ending = `could not be run: ${error.message}`))
  child.once('close', (code, signal) => (ending = `ended with ${signal ?? `code ${code}`} before ${url} answered`))

  for (const deadline = Date.now() + timeout; ending === undefined && Date.now() < deadline; await pause(PROBE_MS)) {
    if (await isReady(url, deadline)) return { url, close }
  }
  const summary = `the site's command ${ending ?? `did not answer at ${url} within ${formatDuration(timeout)}`}`
  await close()
  const printed = redactor.text(output).trim().split('\n').slice(-15).join('\n')
  throw new RidealongError(
    'SiteFailed',
    summary,
    redactor.text(`$ ${command}`),
    printed,
    'Check `site.command` and `site.url`.',
  )
}

const running = new Map<string, { site: Promise<Site>; users: number }>()

/** Projects that name the same site share it. */
export async function startSite(option: string | SiteCommand, root: string): Promise<Site> {
  const key = typeof option === 'string' ? resolve(root, option) : `${option.url} ${option.command}`
  const entry = running.get(key) ?? {
    site: typeof option === 'string' ? serveFolder(key) : startCommand(option, root),
    users: 0,
  }
  running.set(key, entry)
  entry.users++
  const site = await entry.site.catch((error: unknown) => {
    running.delete(key)
    throw error
  })
  return { url: site.url, close: async () => (--entry.users === 0 && running.delete(key) ? site.close() : undefined) }
}
