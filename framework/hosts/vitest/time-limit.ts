/** Vitest fixes the time of a test or a hook when it is declared. `test.setTimeout()` needs one that can move. */
import type { RunnerTask } from 'vitest'
import type { CallSite } from '../../core/steps/call-site.ts'
import { FOREVER } from '../../shared/signal.ts'
import { supervision, type BodyKind } from './supervision.ts'

const now = performance.now.bind(performance)

const running = new Map<RunnerTask, TimeLimit>()

/** The limit on the body or the hook that is running for `task`. */
export function limitOf(task: RunnerTask | undefined): TimeLimit | undefined {
  return task && running.get(task)
}

/** The suite whose `beforeAll` or `afterAll` is running. */
export function suiteInHook(): RunnerTask | undefined {
  return [...running.keys()].findLast(({ type }) => type === 'suite')
}

export class TimeLimit {
  readonly #start = now()
  #timer: NodeJS.Timeout | undefined
  #expire = (): void => undefined
  /** Ends what is running with an error. */
  end = (_error: Error): void => undefined

  /** A `timeout` of 0 is no limit. */
  constructor(
    private readonly kind: BodyKind,
    public timeout: number,
    private readonly site: CallSite,
  ) {}

  get remaining(): number {
    return this.timeout > 0 && !supervision.runBody ? this.#start + this.timeout - now() : Infinity
  }

  /** It counts from the start. */
  set(timeout: number): void {
    this.timeout = timeout
    clearTimeout(this.#timer)
    if (this.remaining < FOREVER) this.#timer = setTimeout(this.#expire, this.remaining)
  }

  async run<T>(task: RunnerTask, body: () => T, onTimeout?: (error: Error) => void): Promise<Awaited<T>> {
    const expiry = new Promise<never>((_resolve, reject) => {
      this.end = reject
      this.#expire = () => {
        const remedy = `To give it longer, call test.setTimeout() in it, or set Vitest's ${this.kind.toLowerCase()}Timeout.`
        const error = this.site.blame(new Error(`${this.kind} timed out in ${this.timeout}ms.\n${remedy}`))
        reject(error)
        onTimeout?.(error)
      }
    })
    running.set(task, this)
    this.set(this.timeout)
    try {
      const result = await Promise.race([supervision.runBody?.(this.kind, task, body) ?? body(), expiry])
      if (this.remaining >= 0) return result
      // Code that never yields gives the timer no turn.
      this.#expire()
      return await expiry
    } finally {
      clearTimeout(this.#timer)
      running.delete(task)
    }
  }
}
