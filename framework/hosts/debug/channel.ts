/** The line between `ridealong debug` and the worker that runs the test: calls both ways, in lines of JSON. */
import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { createInterface } from 'node:readline'
import type { SourceLocation } from '../../../reporter/model/model.ts'
import type { PanelAction, PanelState } from '../../../reporter/model/panel.ts'
import { RidealongError, toWireError, type WireError } from '../../shared/errors.ts'
import { tryJson } from '../../shared/json.ts'
import { PendingCalls } from '../../shared/protocol/pending-calls.ts'
import { privateSocket } from '../cli/live/server.ts'

/** The global that `record --append` has its spec call at the place. Only what is loaded has that call, not the file. */
export const APPEND_HOOK = 'ridealong.append'

export interface ChannelAddress {
  socket: string
  token: string
}

export interface WorkerSettings {
  root: string
  /** Stop before the next step. */
  stepping: boolean
  breakpoints: SourceLocation[]
  /** The text of each of the user's files that has been loaded. */
  sources: [path: string, text: string][]
  /** The address files of the project's live session, and of the one named `debug`. */
  live: { own: string; named: string }
  /** Set by `record --append`, which has no panel and no other stop. */
  append?: { path: string; line: number }
}

export interface Appended {
  line: number
  steps: number
  assertions: number
  diff: string
  notes: string[]
}

export interface HostCalls {
  hello(): WorkerSettings
  /** `again` are the ids of the tests that Rerun would run: this one, those that it needs, and those after it. */
  began(path: string, project: string, again: string[]): void
  show(state: PanelState): void
  say(text: string): void
  raise(): void
  wrote(path: string): void
  appended(outcome: Appended | { error: WireError }): void
  quit(): void
}

export interface WorkerCalls {
  act(action: PanelAction): void
  loaded(path: string, text: string): void
  breakpoints(places: SourceLocation[]): void
  /** Leaves the test that is running. Its hooks and fixtures still clean up. */
  abandon(): Promise<void>
}

type Calls<T> = { [Name in keyof T]: (...args: never[]) => unknown }
type Message = { id: number; token?: string; method?: string; args?: unknown[]; result?: unknown; error?: WireError }

export class Channel<Theirs extends Calls<Theirs>> {
  readonly closed: Promise<unknown>
  readonly #calls = new PendingCalls()

  constructor(
    private readonly socket: Socket,
    private readonly token: string,
    private readonly handlers: object,
  ) {
    this.closed = new Promise((resolve) => socket.on('error', () => socket.destroy()).once('close', resolve))
    void this.closed.then(() => this.#calls.fail(ended))
    createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .on('line', (line) => void this.#receive(tryJson(line) as Message | undefined))
  }

  call<Name extends keyof Theirs & string>(
    method: Name,
    ...args: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    if (this.socket.destroyed) return Promise.reject(ended())
    return this.#calls.start((id) => this.#send({ id, method, args }), undefined) as Promise<never>
  }

  /** A call whose outcome is of no interest. */
  notify<Name extends keyof Theirs & string>(method: Name, ...args: Parameters<Theirs[Name]>): void {
    void Promise.allSettled([this.call(method, ...args)])
  }

  #send(message: Message): void {
    this.socket.write(`${JSON.stringify({ ...message, token: this.token })}\n`)
  }

  async #receive(message: Message | undefined): Promise<void> {
    if (message?.token !== this.token) return void this.socket.destroy()
    const { id, method, args = [] } = message
    if (method === undefined) return this.#calls.settle(message)
    try {
      const handler = Reflect.get(this.handlers, method) as (...given: unknown[]) => unknown
      this.#send({ id, result: await handler.apply(this.handlers, args) })
    } catch (error) {
      this.#send({ id, error: toWireError(error) })
    }
  }
}

function ended(): RidealongError {
  return new RidealongError('StoppedByUser', 'the debugger has ended')
}

export async function serveWorkers(
  handlersFor: (worker: () => Channel<WorkerCalls>) => HostCalls,
): Promise<{ address: ChannelAddress; close(): Promise<void> }> {
  const { socket, token, close } = await privateSocket({}, (connection) => {
    const channel: Channel<WorkerCalls> = new Channel(
      connection,
      token,
      handlersFor(() => channel),
    )
  })
  return { address: { socket, token }, close }
}

export async function connectToHost(address: ChannelAddress, handlers: WorkerCalls): Promise<Channel<HostCalls>> {
  const socket = connect(address.socket)
  await once(socket, 'connect')
  return new Channel(socket, address.token, handlers)
}

declare module 'vitest' {
  interface ProvidedContext {
    ridealongDebug?: ChannelAddress
  }
}
