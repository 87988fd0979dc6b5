import { RidealongError, toWireError } from '../../../framework/shared/errors.ts'
import { frameTargetSchema } from '../../../framework/shared/protocol/commands/frame.ts'
import {
  contentCommands,
  workerCommands,
  type ContentMethod,
  type WorkerMethod,
} from '../../../framework/shared/protocol/commands/index.ts'
import { checked, type FromExtension, type ToExtension } from '../../../framework/shared/protocol/messages.ts'
import { BLANK_PATH, type Pairing } from '../../../framework/shared/protocol/pairing.ts'
import { runInFrame } from '../commands/content-commands.ts'
import { handlers } from '../commands/handlers.ts'
import { attachmentOf } from '../debugger/debugger.ts'
import { unzooming } from '../guest/zoom.ts'
import { flushWire } from '../net/reporting.ts'
import { tabOf, tabsChanged } from '../tabs/tabs.ts'
import { closeTabs } from '../windows/windows.ts'
import type { Client } from './client.ts'
import { status } from './status.ts'

function assertNotStopped(): void {
  if (!status.stopped) return
  throw new RidealongError(
    'StoppedByUser',
    "Stop was pressed in the extension's popup",
    'Press Resume there to allow runs again.',
  )
}

function run(client: Client, method: string, params: unknown): unknown {
  if (method !== 'profile.status') assertNotStopped()
  // Each handler checks this too, by the only means that it has to find its tab.
  const { tab } = (params ?? {}) as { tab?: unknown }
  const owned = typeof tab === 'number' && tabOf(client, tab)
  // While its debugger is away, a page has neither its routes nor its emulation.
  const unready = owned && (attachmentOf(owned).returning ?? unzooming(owned))
  if (unready && method !== 'tab.close') return unready.then(() => run(client, method, params))
  if (Object.hasOwn(workerCommands, method)) {
    const name = method as WorkerMethod
    return handlers[name](checked<unknown>(workerCommands[name].params, params, method) as never, client)
  }
  if (Object.hasOwn(contentCommands, method)) {
    const name = method as ContentMethod
    const target = checked(frameTargetSchema, params, method)
    return runInFrame(
      tabOf(client, target.tab),
      name,
      checked<unknown>(contentCommands[name].params, params, method) as never,
      target,
    )
  }
  throw new RidealongError('BadMessage', `the extension has no command ${method}`)
}

/** The clients of one proven connection to a hub, and their commands. */
export class Session {
  readonly #clients = new Map<number, Client>()

  constructor(
    private readonly pairing: Pairing,
    private readonly send: (message: FromExtension) => void,
  ) {}

  async receive(message: ToExtension): Promise<void> {
    if ('clientGone' in message) return this.#drop(message.clientGone)
    const { id, method, params } = message
    try {
      const result = await run(this.#client(message.client), method, params)
      flushWire()
      this.send({ id, result })
    } catch (error) {
      flushWire()
      this.send({ id, error: toWireError(error) })
    }
  }

  /** A run that is killed says no goodbye, so the end of its connection is what closes its windows. */
  async end(): Promise<void> {
    await Promise.all([...this.#clients.keys()].map((id) => this.#drop(id)))
  }

  #client(id: number): Client {
    const client: Client = this.#clients.get(id) ?? {
      throwaway: this.pairing.throwaway !== undefined,
      blankUrl: `http://127.0.0.1:${this.pairing.port}${BLANK_PATH}`,
      hosts: new Set(),
      gone: false,
      emit: (tab, event, data) => this.send({ client: id, tab, event, data }),
    }
    this.#clients.set(id, client)
    return client
  }

  async #drop(id: number): Promise<void> {
    const client = this.#clients.get(id)
    if (!client) return
    this.#clients.delete(id)
    client.gone = true
    tabsChanged.notify()
    await closeTabs((tab) => tab.client === client, 'its run has ended')
  }
}
