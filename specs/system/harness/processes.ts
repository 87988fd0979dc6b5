import { spawn } from 'node:child_process'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { afterAll } from 'vitest'

export const REPO = join(import.meta.dirname, '../../..')

const cleanups: (() => unknown)[] = []

/** Runs when the test file has ended; the last registered first. */
export function atEnd(cleanup: () => unknown) {
  cleanups.push(cleanup)
}

/** A benchmark, which has no test file, calls this itself. */
export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup()
}

if (process.env.VITEST) afterAll(cleanUp)

export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ridealong-test-')))
  atEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }))
  return folder
}

/** Polls for something outside this process, such as a window, that has no way to announce itself. */
export async function eventually<T>(probe: () => T | Promise<T>, timeout = 60_000): Promise<T> {
  for (const deadline = Date.now() + timeout; ; await pause(50)) {
    try {
      return await probe()
    } catch (error) {
      if (Date.now() > deadline) throw error
    }
  }
}

export interface StartOptions {
  cwd?: string
  env?: NodeJS.ProcessEnv
}

/** A user's shell: not in CI, not inside Vitest, and with a home of its own unless one is given. */
function shellEnv(env: NodeJS.ProcessEnv = {}) {
  const kept = Object.entries(process.env).filter(
    ([name]) =>
      !/^(CI|TEST|NODE_ENV|FORCE_COLOR|GITHUB_.*|VITEST.*|npm_(?!config).*|RIDEALONG_(BROWSER|HOME))$/.test(name),
  )
  return {
    ...Object.fromEntries(kept),
    NO_COLOR: '1',
    RIDEALONG_HOME: env.RIDEALONG_HOME ?? join(tempFolder(), 'home'),
    ...env,
  }
}

/** Starts a program in a process group of its own, which is killed at the end of the test file. */
export function start(command: string, args: string[], { cwd, env }: StartOptions = {}) {
  const child = spawn(command, args, { cwd, env: shellEnv(env), detached: true })
  const streams = { stdout: '', stderr: '', output: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (chunk: string) => {
      streams[name] += chunk
      streams.output += chunk
    })
  }
  const output = () => stripVTControlCharacters(streams.output)
  const ended = new Promise<{ code: number | null; stdout: string; stderr: string; output: string }>(
    (resolve, reject) => {
      child.once('error', reject).once('close', (code) => resolve({ ...streams, code, output: output() }))
    },
  )

  /** As a terminal does for Ctrl-C: the signal goes to the whole group. */
  function signalGroup(signal: NodeJS.Signals) {
    try {
      process.kill(-child.pid!, signal)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error
    }
  }
  let closed = false
  child.once('close', () => (closed = true))
  atEnd(() => closed || signalGroup('SIGKILL'))

  /** Resolves, with the match, once the program has printed `pattern`. */
  async function printed(pattern: RegExp) {
    await eventually(
      () => closed || pattern.test(output()) || Promise.reject(new Error(`No ${pattern} in:\n${output()}`)),
      120_000,
    )
    return pattern.exec(output()) ?? Promise.reject(new Error(`Ended without ${pattern}:\n${output()}`))
  }

  return { child, ended, output, printed, signalGroup }
}

export function run(command: string, args: string[], options?: StartOptions) {
  const started = start(command, args, options)
  started.child.stdin.end()
  return started.ended
}

export const CLI = join(REPO, 'dist/cli.js')

/** Runs the `ridealong` command. */
export function ridealong(args: string[], options?: StartOptions) {
  return run(process.execPath, [CLI, ...args], { cwd: tempFolder(), ...options })
}

/** Serves `fixtures-sites/`. The URL ends in a slash. */
export async function startSites() {
  const server = start(process.execPath, ['--import', 'tsx', 'fixtures-sites/server.ts'], { cwd: REPO })
  const [url] = await server.printed(/http:\S+\//)
  return { url, stop: () => server.signalGroup('SIGKILL') }
}
