import { spawn, type ChildProcess } from 'node:child_process'
import type { Socket } from 'node:net'
import { builtFile } from '../package-files.ts'
import { reap, type Remains } from './remains.ts'

let reaper: ChildProcess | undefined
let lastId = 0

function tell(id: number, remains?: Remains): void {
  if (!reaper) {
    // In a process group of its own, so that Ctrl-C spares it.
    reaper = spawn(process.execPath, ['--jitless', builtFile('reaper.js')], {
      detached: true,
      windowsHide: true,
      env: { SystemRoot: process.env.SystemRoot, PATH: process.env.PATH },
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    reaper.unref()
    ;(reaper.stdin as Socket).unref().on('error', () => (reaper = undefined))
  }
  reaper.stdin?.write(`${JSON.stringify([id, remains])}\n`)
}

/**
 * Sees to it that a process is ended and a folder removed even if this process is killed, when no teardown runs.
 * Returns the function that does so now.
 */
export function reapAtExit(remains: Remains): () => Promise<void> {
  const id = ++lastId
  tell(id, remains)
  let reaping: Promise<void> | undefined
  return () => (reaping ??= reap(remains).then(() => tell(id)))
}
