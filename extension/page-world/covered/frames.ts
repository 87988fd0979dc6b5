/** Plays the frames that a hidden page does not get: https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering */
import { wrapMethod } from '../input/wrap.ts'
import type { PageLink } from '../link.ts'
import { keepObservers } from './observers.ts'
import { now } from './timers.ts'

const FRAME_MS = 1000 / 60
/** Some changes, such as a scroll, are only found by looking. A page in which nothing happens is looked at less often. */
const IDLE_MS = 100
const IDLE_AFTER_MS = 2000
/** What the browser gives an idle callback at most. */
const IDLE_DEADLINE_MS = 50

/** Returns the function to call when the page becomes hidden or shown. Timers have to be kept already. */
export function keepFrames(link: PageLink, isCovered: () => boolean): () => void {
  const [setTimer, clearTimer] = [setTimeout.bind(window), clearTimeout.bind(window)]
  let planned: { timer: number; at: number } | undefined
  let lastFrame = 0
  let lastBusy = 0

  function plan(at: number): void {
    if (!isCovered() || (planned && planned.at <= at)) return
    clearTimer(planned?.timer)
    planned = { at, timer: setTimer(() => void play(), Math.max(at - now(), 0)) }
  }

  function requestFrame(): void {
    if (!isCovered()) return
    lastBusy = now()
    plan(lastFrame + FRAME_MS)
  }

  /** The callbacks that wait for the browser. Whichever comes first, its turn or ours, calls one. */
  function queueOf(
    request: string,
    cancel: string,
  ): { waiting: Map<number, unknown>; flush(arg: () => unknown): Promise<void> } {
    const waiting = new Map<number, (arg: unknown) => void>()
    const cancelNative = (Reflect.get(window, cancel) as (id: number) => void).bind(window)
    wrapMethod(window, request, (native, _self, [callback, ...rest]) => {
      if (typeof callback !== 'function') return native(callback)
      const id = native((arg: unknown) => waiting.delete(id) && (callback(arg) as void), ...rest) as number
      waiting.set(id, callback as (arg: unknown) => void)
      requestFrame()
      return id
    })
    wrapMethod(window, cancel, (native, _self, [id]) => {
      waiting.delete(Number(id))
      native(id)
    })
    async function flush(arg: () => unknown): Promise<void> {
      for (const [id, callback] of Array.from(waiting)) {
        if (!waiting.delete(id)) continue
        cancelNative(id)
        try {
          callback(arg())
        } catch (error) {
          reportError(error)
        }
        // The microtasks that it has queued come before the next.
        await Promise.resolve()
      }
    }
    return { waiting, flush }
  }

  const animationFrames = queueOf('requestAnimationFrame', 'cancelAnimationFrame')
  const idleCallbacks = queueOf('requestIdleCallback', 'cancelIdleCallback')
  const observers = keepObservers(requestFrame)

  async function play(): Promise<void> {
    planned = undefined
    if (!isCovered()) return
    const time = (lastFrame = now())
    // The content script has the steps that need only the DOM. It does not answer where it has not been needed.
    const domBusy = link.call('frame.begin') as boolean | undefined
    await animationFrames.flush(() => time)
    const reported = observers.filter((kind) => kind.report())
    await idleCallbacks.flush(() => {
      const end = now() + IDLE_DEADLINE_MS
      return { didTimeout: false, timeRemaining: () => Math.max(end - now(), 0) }
    })
    link.call('frame.end')

    if (domBusy || reported.length > 0) lastBusy = time
    if (domBusy !== undefined || observers.some((kind) => kind.isWatching))
      plan(time + (time - lastBusy < IDLE_AFTER_MS ? FRAME_MS : IDLE_MS))
  }

  link.handle('requestFrame', requestFrame)
  return () => {
    if (isCovered()) requestFrame()
    else for (const kind of observers) kind.handBack()
  }
}
