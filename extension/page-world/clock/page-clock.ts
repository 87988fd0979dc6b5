import { createClock, type Timer } from '@sinonjs/fake-timers'
import { type ClockState, ticksAt } from '../../../framework/shared/protocol/clock.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import { now as realNow } from '../covered/timers.ts'
import { fakeDates } from './dates.ts'
import { fakeTimers } from './timers.ts'

function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel()
  port2.postMessage(undefined)
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close())
}

/** One document's time. The library keeps the timers in order, and this decides when they fire. */
export class PageClock {
  readonly #timers = createClock(0)
  readonly #moves = new Queue()
  #state!: ClockState
  #ticks = 0
  /** When `#ticks` was right, by the real `performance.now()`. Unset while time stands still. */
  #since: number | undefined
  #wake: { timer: number; at: number } | undefined
  #lastMove: Promise<string | undefined> | undefined
  #hasTimers = false

  constructor(state: ClockState) {
    Object.defineProperty(this.#timers, 'now', {
      get: () => Math.floor(this.#now()),
      // The library goes to each timer's time, which for a late timer lies in the past.
      set: (ticks: number) => {
        if (this.#since === undefined) this.#ticks = Math.max(this.#ticks, ticks)
      },
    })
    fakeDates(() => this.#state.fixed ?? Math.floor(this.#state.origin + this.#now()))
    this.#adopt(state)
  }

  moveTo(state: ClockState): void {
    this.#lastMove = this.#moves.run(async () => {
      const thrown = state.advance && (await this.#advance(state))
      this.#adopt(state)
      return thrown
    })
  }

  /** Resolves when the last move is over, with the first error that a timer threw on the way. */
  moved(): Promise<string | undefined> | undefined {
    return this.#lastMove
  }

  /** For a tab that goes back to its user: the date is the real one again, and the timers run. */
  release(): void {
    const [ticks, since] = [this.#now(), Date.now()]
    this.moveTo({ change: 0, ticks, since, origin: since - ticks, dateOnly: true })
  }

  #now(): number {
    return this.#since === undefined ? this.#ticks : this.#ticks + realNow() - this.#since
  }

  #adopt(state: ClockState): void {
    const ticks = ticksAt(state, Date.now())
    // The real date has whole milliseconds only, which must not turn a running clock back.
    this.#ticks = this.#hasTimers && state.since !== undefined ? Math.max(ticks, this.#now()) : ticks
    this.#since = state.since === undefined ? undefined : realNow()
    this.#state = state
    if (!state.dateOnly && !this.#hasTimers) {
      this.#hasTimers = true
      fakeTimers(this.#timers, { now: () => this.#now(), origin: state.origin, added: () => this.#plan() })
    }
    this.#plan()
  }

  #firstBy(ticks: number): Timer | undefined {
    const first = this.#timers.timerHeap?.peek()
    return first && first.callAt! <= ticks ? first : undefined
  }

  /** An interval that has missed its turns gets one, as in a browser. */
  #fire(timer: Timer, hasJumped = false): void {
    const { now } = this.#timers
    if (timer.interval && (hasJumped || timer.callAt! + timer.interval <= now)) timer.callAt = now
    this.#timers.next()
  }

  async #advance(state: ClockState): Promise<string | undefined> {
    const hasJumped = state.advance === 'jump'
    this.#ticks = hasJumped ? state.ticks : Math.min(this.#now(), state.ticks)
    this.#since = undefined
    this.#state = state
    let thrown: string | undefined
    for (let timer; (timer = this.#firstBy(state.ticks));) {
      try {
        this.#fire(timer, hasJumped)
      } catch (error) {
        thrown ??= String(error)
      }
      // A timer without a delay that a promise sets then takes a millisecond too, so that a loop of them ends.
      this.#timers.duringTick = true
      await nextTask()
      this.#timers.duringTick = false
    }
    return thrown
  }

  /** While time runs, one real timer stands for the first of the page's. */
  #plan(): void {
    const at = this.#firstBy(Infinity)?.callAt
    if (this.#since === undefined || at === undefined) return
    const wait = at - this.#now()
    if (this.#wake && this.#wake.at <= realNow() + wait) return
    clearTimeout(this.#wake?.timer)
    this.#wake = { at: realNow() + wait, timer: setTimeout(() => void this.#fireDue(), Math.ceil(wait)) }
  }

  async #fireDue(): Promise<void> {
    const ticks = this.#now()
    for (
      let timer;
      this.#since !== undefined && (timer = this.#firstBy(Math.min(ticks, this.#now())));
      await nextTask()
    ) {
      try {
        this.#fire(timer)
      } catch (error) {
        reportError(error)
      }
    }
    this.#wake = undefined
    this.#plan()
  }
}
