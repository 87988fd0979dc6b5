import { spawnSync } from 'node:child_process'
import { rm } from 'node:fs/promises'

/** What a run has to clear away. */
export interface Leftovers {
  /** A process that was spawned `detached`, and so leads a group with its children. */
  pid?: number
  /** For a program that has files of its own to remove. */
  signal?: 'SIGTERM'
  folder?: string
}

function killGroup(pid: number, signal: NodeJS.Signals): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
    return
  }
  try {
    process.kill(-pid, signal)
  } catch (error) {
    // The group has ended already. macOS answers EPERM when only zombies are left in it.
    if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
}

export async function reap({ pid, signal, folder }: Leftovers): Promise<void> {
  if (pid !== undefined) killGroup(pid, signal ?? 'SIGKILL')
  // A process that is being killed may still write a file or two.
  if (folder !== undefined) await rm(folder, { recursive: true, force: true, maxRetries: 10, retryDelay: 20 })
}
