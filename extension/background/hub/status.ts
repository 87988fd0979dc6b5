/** What the popup shows and sets. */
import { Signal } from '../../../framework/shared/signal.ts'
import type { PopupState } from '../../shared/popup-messages.ts'

interface Stored {
  /** Tells this profile from the others that have loaded the same folder. */
  id: string
  profile: string
  stopped: boolean
}

export const statusChanged = new Signal()
export const status: Stored & Pick<PopupState, 'connection' | 'problem'> = {
  id: crypto.randomUUID(),
  profile: 'default',
  stopped: false,
  connection: 'waiting',
}

export async function loadStatus(): Promise<void> {
  const { identity } = await chrome.storage.local.get<{ identity?: Stored }>('identity')
  await storeStatus(identity ?? {})
}

export async function storeStatus(changes: Partial<Stored>): Promise<void> {
  const { id, profile, stopped } = Object.assign(status, changes)
  statusChanged.notify()
  await chrome.storage.local.set({ identity: { id, profile, stopped } })
}

export function setConnection(connection: PopupState['connection'], problem?: string): void {
  Object.assign(status, { connection, problem })
  statusChanged.notify()
}
