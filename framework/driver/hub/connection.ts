import type { HubClient } from './client.ts'

const KEY = Symbol.for('ridealong.connections')

/** A worker's one socket to a hub, opened when a test first needs it and again if it is lost. */
export class WorkerConnection {
  #client: Promise<HubClient> | undefined

  async get(connect: () => Promise<HubClient>): Promise<HubClient> {
    const current = (this.#client ??= connect())
    const client = await current.catch((error: unknown) => {
      if (this.#client === current) this.#client = undefined
      throw error
    })
    if (client.connected) return client
    if (this.#client === current) this.#client = connect()
    return this.#client ?? this.get(connect)
  }

  readonly close = async (): Promise<void> => {
    const [outcome] = await Promise.allSettled([this.#client ?? Promise.resolve(undefined)])
    this.#client = undefined
    if (outcome.status === 'fulfilled') outcome.value?.close()
  }
}

/** The daemon serves the person's browsers, and a run's own hub its throwaway ones. */
export class HubConnections {
  readonly daemon = new WorkerConnection()
  readonly own = new WorkerConnection()

  readonly close = async (): Promise<void> => {
    await Promise.all([this.daemon.close(), this.own.close()])
  }
}

/** On the global object, since under a symlink the environment and the fixtures may each load this module. */
export function workerConnections(global: object = globalThis): HubConnections {
  const holder = global as { [KEY]?: HubConnections }
  if (!holder[KEY]) {
    holder[KEY] = new HubConnections()
    // A worker outlives a run that is killed, and its open socket would keep the run's windows open.
    process.once('disconnect', () => void holder[KEY]?.close())
  }
  return holder[KEY]
}
