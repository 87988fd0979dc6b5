import { Channel } from '../shared/channel.ts'

type Handler = (args: never, element?: Element) => unknown

/** What a hook in the page's own world can reach. */
export interface PageLink {
  /** Tells the tab's owner, in order and in batches. `payload` goes through JSON. */
  emit(topic: string, payload: unknown): void
  /** Sends what has been emitted, before something that blocks the page. */
  flush(): void
  /** Answers the content script's `callPage`, at once, or Node's `world.call`, which also awaits a promise. */
  handle(name: string, handler: Handler): void
  /** Calls a handler of the content script, synchronously. */
  call(name: string, args?: unknown, element?: Element): unknown
}

/** Installed when the tab's settings first have its key: normally before the page's first script. */
export type PageFeature<S> = (settings: S, link: PageLink) => { update?(settings: S): void } | void

const enqueue = queueMicrotask.bind(globalThis)

/** The link, and the function that connects it once every handler is in place. */
export function createLink(): { link: PageLink; open: () => void } {
  const handlers = new Map<string, Handler>()
  let batch: [string, unknown][] = []
  const channel: Channel = new Channel('page', flush)

  function flush(): void {
    if (!channel.isOpen || batch.length === 0) return
    const messages = batch
    batch = []
    channel.call('emit', messages)
  }

  async function answer(id: number, name: string, args: never, element?: Element): Promise<void> {
    let outcome: { result: unknown } | { error: string }
    try {
      const handler = handlers.get(name)
      if (!handler) throw new Error(`the page has no hook for ${name}`)
      outcome = { result: await handler(args, element) }
    } catch (error) {
      outcome = { error: error instanceof Error ? error.message : 'a hook failed' }
    }
    flush()
    channel.call('settle', { id, ...outcome })
  }

  channel.handle('begin', ({ id, name, args }: { id: number; name: string; args: never }, element) => {
    void answer(id, name, args, element)
    return true
  })

  const link: PageLink = {
    emit(topic, payload) {
      if (batch.push([topic, payload]) === 1) enqueue(flush)
    },
    flush,
    handle(name, handler) {
      handlers.set(name, handler)
      channel.handle(name, handler)
    },
    call(name, args, element) {
      flush()
      return channel.call(name, args, element)
    },
  }
  return { link, open: () => channel.open() }
}
