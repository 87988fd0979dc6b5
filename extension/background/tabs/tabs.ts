/** Who owns which tab. Every command finds its tab here, so none can reach a tab that is not its client's. */
import { RidealongError } from '../../../framework/shared/errors.ts'
import { Signal } from '../../../framework/shared/signal.ts'
import type { Client } from '../hub/client.ts'
import type { OwnedTab } from './owned-tab.ts'

export interface TabHooks {
  /** Awaited before the tab is used. */
  adopted?(tab: OwnedTab): void | Promise<void>
  /** Undoes whatever was set up for the tab. */
  released?(tab: OwnedTab): void | Promise<void>
}

const tabs = new Map<number, OwnedTab>()
const hooks: TabHooks[] = []

export const tabsChanged = new Signal()

export function addTabHooks(added: TabHooks): void {
  hooks.push(added)
}

export function allTabs(): OwnedTab[] {
  return [...tabs.values()]
}

/** For browser events, which come for every tab. */
export function findTab(id: number | undefined): OwnedTab | undefined {
  return id === undefined ? undefined : tabs.get(id)
}

/** For commands. A tab that is closed, personal or another client's gets the same answer. */
export function tabOf(client: Client, id: number): OwnedTab {
  const tab = tabs.get(id)
  if (tab?.client === client) return tab
  throw new RidealongError(
    'TabNotOwned',
    `tab ${id} is not an open tab of this run`,
    'A run reaches only the tabs that it opened or was lent.',
  )
}

export async function adoptTab(tab: OwnedTab): Promise<void> {
  tabs.set(tab.id, tab)
  tabsChanged.notify()
  await Promise.all(hooks.map(async (hook) => hook.adopted?.(tab)))
}

/** Lets go of a tab, without closing it. */
export async function releaseTab(tab: OwnedTab, reason: string): Promise<void> {
  if (!tabs.delete(tab.id)) return
  tab.closedBecause = reason
  tab.emit('closed', { reason })
  tab.changed.notify()
  for (const port of tab.ports.values()) port.close()
  tabsChanged.notify()
  await Promise.allSettled(hooks.map(async (hook) => hook.released?.(tab)))
}
