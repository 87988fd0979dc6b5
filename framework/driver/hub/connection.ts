import type { HubClient } from './client.ts'

const KEY = Symbol.for('ridealong.connection')

/** A worker's one socket to the hub, opened when a test first needs it and again if it is lost. */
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

/** On the global object, since under a symlink the environment and the fixtures may each load this module. */
export function workerConnection(global: object = globalThis): WorkerConnection {
  const holder = global as { [KEY]?: WorkerConnection }
  if (!holder[KEY]) {
    holder[KEY] = new WorkerConnection()
    // A worker outlives a run that is killed, and its open socket would keep the run's windows open.
    process.once('disconnect', () => void holder[KEY]?.close())
  }
  return holder[KEY]
}
