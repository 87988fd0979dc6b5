/** Lets code wait for some state to change, without polling. */
export class Signal {
  readonly #waiters = new Set<() => void>()

  /** Call after each change. */
  notify(): void {
    for (const waiter of this.#waiters) waiter()
  }

  /** The first value other than `undefined` that `probe` gives, now or after a change; `undefined` at the deadline. */
  until<T>(probe: () => T | undefined, deadline: number): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearTimeout(timer)
        this.#waiters.delete(look)
      }
      const look = (): void => {
        try {
          const value = probe()
          if (value === undefined) return
          finish()
          resolve(value)
        } catch (error) {
          finish()
          reject(error as Error)
        }
      }
      const timer = setTimeout(() => {
        finish()
        resolve(undefined)
      }, msUntil(deadline))
      this.#waiters.add(look)
      look()
    })
  }
}

/** The longest that a timer can wait. It stands for "no limit". */
export const FOREVER = 2 ** 31 - 1

export function msUntil(deadline: number): number {
  return Math.min(Math.max(deadline - Date.now(), 0), FOREVER)
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}
