import { rmSync } from 'node:fs'
import type { LocalRun } from '../command-line/command.ts'
import { addressFile, allAddressFiles, liveFolder, projectAddressFiles } from '../live/address.ts'
import { stopSession } from '../live/client.ts'
import { stop as stopDaemon, uninstall as removeSetup } from './setup.ts'

async function stopSessions(files: string[]): Promise<number> {
  return (await Promise.all(files.map(stopSession))).filter(Boolean).length
}

export async function stop({ all = false }: { all?: boolean }, { sessionName }: LocalRun): Promise<string> {
  if (sessionName && !all) {
    const ended = await stopSession(addressFile(sessionName))
    return ended ? `Ended the live session "${sessionName}".` : `No live session is named "${sessionName}".`
  }
  const ended = await stopSessions(all ? allAddressFiles() : projectAddressFiles())
  const sessions = ended === 0 ? '' : ended === 1 ? 'Ended the live session. ' : `Ended ${ended} live sessions. `
  return sessions + (await stopDaemon(all))
}

export async function uninstall(): Promise<string> {
  await stopSessions(allAddressFiles())
  rmSync(liveFolder(), { recursive: true, force: true })
  return removeSetup()
}
