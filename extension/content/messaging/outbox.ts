import type { FromDocument } from '../../shared/port-messages.ts'

type PageMessage = [topic: string, payload: unknown]

const GATHER_MS = 8
const MAX_GATHERED = 500

/**
 * Sends a document's messages in order. Traffic reports come by the thousand, and a message costs far more than its
 * size, so those that follow one another closely go together. Anything else sends them on ahead of itself.
 */
export class Outbox {
  #gathered: PageMessage[] = []
  #timer: number | undefined
  #leaving = false

  constructor(private readonly send: (message: FromDocument) => void) {}

  post(message: FromDocument): void {
    // A hidden page's timers are too slow to wait for, and those of a page that is being left never fire.
    if (!('page' in message) || !isTraffic(message.page) || document.hidden || this.#leaving) {
      this.#flush()
      return this.send(message)
    }
    this.#gathered = this.#gathered.concat(message.page)
    if (this.#timer === undefined) this.#tick()
    else if (this.#gathered.length > MAX_GATHERED) this.#flush()
  }

  setLeaving(leaving: boolean): void {
    this.#leaving = leaving
    this.#flush()
  }

  #tick(): void {
    this.#timer = this.#gathered.length > 0 ? setTimeout(() => this.#tick(), GATHER_MS) : undefined
    this.#flush()
  }

  #flush(): void {
    if (this.#gathered.length > 0) this.send({ page: this.#gathered.splice(0) })
  }
}

function isTraffic(messages: unknown): boolean {
  return Array.isArray(messages) && messages.every((message?: PageMessage) => message?.[0] === 'net')
}
