import { RidealongError } from '../protocol/errors.ts'
import { Signal } from '../protocol/signal.ts'
import type { Scope } from '../steps/scope.ts'
import type { TimeoutOptions } from './page-options.ts'
import { timedOut } from './waits.ts'

type Listener<T> = (value: T) => unknown
type Predicate<T> = (value: T) => boolean | Promise<boolean>
export type WaitForEventOptions<T> = Predicate<T> | (TimeoutOptions & { predicate?: Predicate<T> })

/** The events of a page or a context. A listener that throws fails the test at its end. */
export class Emitter<Events> {
  readonly #listeners = new Map<keyof Events, Map<Listener<never>, { once: boolean }>>()
  readonly #changed = new Signal()
  #ended: RidealongError | undefined

  constructor(
    private readonly scope: Scope,
    private readonly names: readonly (keyof Events & string)[],
  ) {}

  add<E extends keyof Events & string>(event: E, listener: Listener<Events[E]>, once = false): void {
    // A listener that can never be called would make a test pass that looks for its absence.
    if (!this.names.includes(event)) {
      throw new RidealongError(
        'Unsupported',
        `there is no '${event}' event`,
        `The events are ${this.names.join(', ')}.`,
      )
    }
    this.#listeners.set(event, (this.#listeners.get(event) ?? new Map()).set(listener, { once }))
  }

  remove<E extends keyof Events>(event: E, listener: Listener<Events[E]>): void {
    this.#listeners.get(event)?.delete(listener)
  }

  has(event: keyof Events): boolean {
    return Boolean(this.#listeners.get(event)?.size)
  }

  emit<E extends keyof Events>(event: E, value: Events[E], onError?: () => void): void {
    const listeners = this.#listeners.get(event)
    for (const [listener, { once }] of new Map(listeners)) {
      if (once) listeners?.delete(listener)
      new Promise((resolve) => resolve(listener(value as never))).catch((error: unknown) => {
        onError?.()
        if (!this.scope.signal.aborted) this.scope.defer(() => Promise.reject(error as Error))
      })
    }
  }

  /** No event will come any more, so waiting for one throws `error`. */
  end(error: RidealongError): void {
    this.#ended = error
    this.#changed.notify()
  }

  waitFor<E extends keyof Events & string>(
    event: E,
    options: WaitForEventOptions<Events[E]> = {},
    fallback?: number,
  ): Promise<Events[E]> {
    return this.scope.step(`wait for the ${event} event`, async () => {
      const { predicate, ...rest } = typeof options === 'function' ? { predicate: options } : options
      const timeout = this.scope.timeoutOf(rest, fallback)
      const queue: Events[E][] = []
      const listener = (value: Events[E]): void => {
        queue.push(value)
        this.#changed.notify()
      }
      const next = (): true | undefined => {
        if (queue.length === 0 && this.#ended) throw new RidealongError(this.#ended.code, this.#ended.message)
        return queue.length > 0 || undefined
      }
      this.add(event, listener)
      try {
        for (const deadline = Date.now() + timeout; await this.#changed.until(next, deadline);) {
          const value = queue.shift()!
          if (!predicate || (await predicate(value))) return value
        }
        throw timedOut(`the ${event} event`, timeout)
      } finally {
        this.remove(event, listener)
      }
    })
  }
}
