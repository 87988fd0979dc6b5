import type { WebSocket } from 'ws'
import { messageOf, RidealongError, toWireError } from '../../shared/errors.ts'
import { isTooDeep, MAX_NESTING } from '../../shared/json.ts'
import { hubCommands, type HubMethod, type Params, type Result } from '../../shared/protocol/commands/index.ts'
import {
  checked,
  fromClientSchema,
  fromExtensionSchema,
  parseMessage,
  type FromClient,
  type ToClient,
} from '../../shared/protocol/messages.ts'
import { browserGone, HUB_ITSELF, type BrowserPeer, type LaunchedSettings } from './browser-peer.ts'
import type { BrowserSource, ConnectedBrowsers } from './connected-browsers.ts'
import { SharedValues } from './shared-values.ts'
import { sendJson, textOf } from './socket-wire.ts'

const POLICY_VIOLATION = 1008

interface Client {
  id: number
  socket: WebSocket
  /** One entry for each time that it has acquired a browser and not released it. */
  leases: BrowserPeer[]
}

type HubHandlers = { [M in HubMethod]: (params: Params<M>, client: Client) => Result<M> | Promise<Result<M>> }

export interface RouterHooks {
  onClientCount?(count: number): void
  onStop?(): void
}

function onMessage(socket: WebSocket, handle: (text: string) => void): void {
  socket.on('message', (data) => {
    try {
      handle(textOf(data))
    } catch (error) {
      socket.close(POLICY_VIOLATION, messageOf(error).slice(0, 60))
    }
  })
}

function settingsOf({ leases }: Client, browser: string): LaunchedSettings {
  const settings = leases.find((lease) => lease.info.id === browser)?.settings
  if (!settings) throw browserGone()
  return settings
}

/** Carries requests from clients to browsers, and replies and events back to the one client that they are for. */
export class Router {
  readonly #clients = new Map<number, Client>()
  readonly #shared = new SharedValues()
  #lastClient = HUB_ITSELF

  constructor(
    private readonly connected: ConnectedBrowsers,
    private readonly source: BrowserSource,
    private readonly hooks: RouterHooks,
  ) {}

  addClient(socket: WebSocket): void {
    const client: Client = { id: ++this.#lastClient, socket, leases: [] }
    this.#clients.set(client.id, client)
    this.hooks.onClientCount?.(this.#clients.size)
    onMessage(socket, (text) => void this.#answer(client, parseMessage(fromClientSchema, text)))
    socket.once('close', () => {
      this.#clients.delete(client.id)
      this.#shared.abandon(client.id)
      for (const peer of this.connected.all) peer.send({ clientGone: client.id })
      for (const peer of client.leases.splice(0)) this.source.release(peer)
      this.hooks.onClientCount?.(this.#clients.size)
    })
  }

  addBrowser(peer: BrowserPeer): void {
    const browser = peer.info.id
    onMessage(peer.socket, (text) => {
      const message = parseMessage(fromExtensionSchema, text)
      if ('id' in message) peer.settle(message)
      if (!('event' in message)) return
      const { client, ...event } = message
      const owner = this.#clients.get(client)
      if (owner) this.#send(owner, { ...event, browser })
    })
    peer.socket.once('close', () => {
      for (const client of this.#clients.values()) {
        if (client.leases.includes(peer)) this.#send(client, { browserGone: browser })
      }
    })
    this.connected.changed.notify()
  }

  #send(client: Client, message: ToClient): void {
    sendJson(client.socket, message)
  }

  async #answer(client: Client, request: FromClient): Promise<void> {
    try {
      this.#send(client, { id: request.id, result: await this.#run(client, request) })
    } catch (error) {
      this.#send(client, { id: request.id, error: toWireError(error) })
    }
  }

  #run(client: Client, { browser, method, params }: FromClient): unknown {
    if (isTooDeep(params)) throw new RidealongError('BadMessage', `${method} is nested more than ${MAX_NESTING} deep`)
    if (browser !== undefined) {
      const peer = client.leases.findLast((lease) => lease.info.id === browser)
      if (!peer) throw browserGone()
      return peer.call(client.id, method, params)
    }
    if (!Object.hasOwn(hubCommands, method)) throw new RidealongError('BadMessage', `the hub has no command ${method}`)
    const name = method as HubMethod
    return this.#handlers[name](checked<unknown>(hubCommands[name].params, params, method) as never, client)
  }

  readonly #handlers: HubHandlers = {
    'hub.acquire': async (wanted, client) => {
      const peer = await this.source.acquire(wanted)
      if (this.#clients.has(client.id)) client.leases.push(peer)
      else this.source.release(peer)
      return peer.info
    },
    'hub.release': ({ browser }, client) => {
      const index = client.leases.findIndex((lease) => lease.info.id === browser)
      if (index >= 0) this.source.release(client.leases.splice(index, 1)[0]!)
    },
    'hub.claim': ({ key }, client) => this.#shared.claim(key, client.id, () => this.#clients.has(client.id)),
    'hub.publish': ({ key, value }) => this.#shared.publish(key, value),
    'hub.grantPermissions': ({ browser, names, origin }, client) =>
      settingsOf(client, browser).grantPermissions(names, origin),
    'hub.resetPermissions': ({ browser }, client) => settingsOf(client, browser).resetPermissions(),
    'hub.ignoreCertificateErrors': ({ browser }, client) => settingsOf(client, browser).ignoreCertificateErrors(),
    'hub.openSession': ({ browser, target, channel }, client) =>
      settingsOf(client, browser).openSession(target, (event, data) =>
        this.#send(client, { browser, tab: channel, event, data }),
      ),
    'hub.sendInSession': ({ browser, session, method, params = {} }, client) =>
      settingsOf(client, browser).sendInSession(session, method, params),
    'hub.closeSession': ({ browser, session }, client) => settingsOf(client, browser).closeSession(session),
    'hub.status': () => ({
      pid: process.pid,
      clients: this.#clients.size,
      browsers: this.connected.all.map((peer) => peer.info),
    }),
    'hub.stop': () => void setImmediate(() => this.hooks.onStop?.()),
  }
}
