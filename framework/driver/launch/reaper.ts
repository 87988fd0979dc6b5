import { spawn, type ChildProcess } from 'node:child_process'
import type { Socket } from 'node:net'
import { builtFile } from '../../core/files/package-files.ts'
import { reap, type Leftovers } from './leftovers.ts'

let reaper: ChildProcess | undefined
let lastId = 0

function send(id: number, leftovers?: Leftovers): void {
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
  reaper.stdin?.write(`${JSON.stringify([id, leftovers])}\n`)
}

/**
 * Sees to it that a process is ended and a folder removed even if this process is killed, when no teardown runs.
 * Returns the function that does so now.
 */
export function reapAtExit(leftovers: Leftovers): () => Promise<void> {
  const id = ++lastId
  send(id, leftovers)
  let reaping: Promise<void> | undefined
  return () => (reaping ??= reap(leftovers).then(() => send(id)))
}
