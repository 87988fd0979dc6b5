import type { TabEvents } from '../../../framework/shared/protocol/commands/events.ts'
import type { Params, Result, WorkerMethod } from '../../../framework/shared/protocol/commands/index.ts'

/** One connection to the hub, from a test worker or a command, as the extension sees it. */
export interface Client {
  /** Whether this browser is a launched one. Only there may anything be cleared. */
  readonly throwaway: boolean
  /** The address of an empty page that scripts can be injected into. */
  readonly blankUrl: string
  /** The hosts that its tabs have shown. */
  readonly hosts: Set<string>
  gone: boolean
  emit<E extends keyof TabEvents>(tab: number, event: E, data: TabEvents[E]): void
}

export type WorkerHandlers<M extends WorkerMethod = WorkerMethod> = {
  [K in M]: (params: Params<K>, client: Client) => Result<K> | Promise<Result<K>>
}
