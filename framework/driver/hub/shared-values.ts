import { FOREVER, Signal } from '../../shared/signal.ts'

/** Values that one worker makes and all use, such as the result of signing in. They never leave memory. */
export class SharedValues {
  readonly #values = new Map<string, unknown>()
  readonly #makers = new Map<string, number>()
  readonly #changed = new Signal()

  async claim(key: string, client: number, isConnected: () => boolean): Promise<{ value?: unknown }> {
    const answer = await this.#changed.until(() => {
      if (this.#values.has(key)) return { value: this.#values.get(key) }
      if (this.#makers.has(key)) return undefined
      if (isConnected()) this.#makers.set(key, client)
      return {}
    }, Date.now() + FOREVER)
    return answer ?? {}
  }

  publish(key: string, value: unknown): void {
    if (value !== undefined) this.#values.set(key, value)
    this.#makers.delete(key)
    this.#changed.notify()
  }

  abandon(client: number): void {
    for (const [key, maker] of this.#makers) if (maker === client) this.publish(key, undefined)
  }
}
