import type { Clock } from '@sinonjs/fake-timers'
import { wrapAccessor, wrapMethod } from '../input/wrap.ts'

interface Time {
  now(): number
  origin: number
  /** Called after each new timer. */
  added(): void
}

type Callback = (...args: unknown[]) => void

/** A browser takes source text too, and makes nothing of `undefined`. */
function callbackOf(handler: unknown): Callback {
  return typeof handler === 'function' ? (handler.bind(window) as Callback) : () => void window.eval(String(handler))
}

/** Gives the page's timers to `clock`, and has what measures a duration agree with them. */
export function fakeTimers(clock: Clock, time: Time): void {
  const idle = { didTimeout: false, timeRemaining: () => 0 }
  const setters: Record<string, (...args: unknown[]) => unknown> = {
    setTimeout: (handler, ms, ...args) => clock.setTimeout(callbackOf(handler), Number(ms) | 0, ...args),
    setInterval: (handler, ms, ...args) => clock.setInterval(callbackOf(handler), Math.max(Number(ms) | 0, 1), ...args),
    requestAnimationFrame: (callback) => clock.requestAnimationFrame(callback as Callback),
    requestIdleCallback: (callback) => clock.setTimeout(callback as Callback, 0, idle),
  }
  function add(name: string, ...args: unknown[]): unknown {
    const id = setters[name]!(...args)
    time.added()
    return id
  }
  for (const name of Object.keys(setters)) wrapMethod(window, name, (_native, _self, args) => add(name, ...args))

  for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'cancelIdleCallback']) {
    wrapMethod(window, name, (native, _self, [id]) => {
      const timer = clock.timers?.get(Number(id))
      // The browser keeps those that were set before the clock was.
      if (!timer) return Number(id) < 2 ** 31 ? native(id) : undefined
      if (Boolean(timer.animation) !== (name === 'cancelAnimationFrame')) return undefined
      return timer.animation ? clock.cancelAnimationFrame(Number(id)) : clock.clearTimeout(Number(id))
    })
  }

  wrapMethod(AbortSignal, 'timeout', (_native, _self, [ms]) => {
    const controller = new AbortController()
    add('setTimeout', () => controller.abort(new DOMException('signal timed out', 'TimeoutError')), ms)
    return controller.signal
  })

  wrapMethod(Performance.prototype, 'now', () => time.now())
  wrapAccessor(Performance.prototype, 'timeOrigin', 'get', () => time.origin)
  // Vue 2, for one, drops an event that seems older than its listener.
  const stamps = new WeakMap<Event, number>()
  wrapAccessor(Event.prototype, 'timeStamp', 'get', (_native, event) => {
    if (!stamps.has(event)) stamps.set(event, time.now())
    return stamps.get(event)
  })
}
