/** A hidden page's timers fire once a second at best. Then the worker, whose own are not throttled, wakes these. */
import { retakeTimers } from '../browser-globals.ts'
import { wrapMethod } from '../input/wrap.ts'
import type { PageLink } from '../link.ts'

interface Timer {
  due: number
  /** Set for an interval. */
  every?: number
  /** How many timers in a row have led to this one. */
  depth: number
  /** It is long, or one that was has set it. */
  late: boolean
  run(): void
}

/** https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps */
const UNCLAMPED_DEPTH = 5
const CLAMP_MS = 4

/** Libraries build debounces from shorter intervals. */
const SLOW_MS = 500
let running: Timer | undefined

/** Whether the page's code runs for the tick of a slow interval, and so not for anything that a person did. */
export function isPolling(): boolean {
  return (running?.every ?? 0) > SLOW_MS
}

/** A debounce or a poll waits at least this long. */
const LATE_MS = 100
let inLateTask = false
const postTask = scheduler.postTask.bind(scheduler)

/** Whether the page's code runs because time has passed. The promises that such a timer settles count too. */
export function isTimed(): boolean {
  return inLateTask
}

function beginTask({ late }: Timer): void {
  inLateTask = late
  // At a lower priority, a click that is waiting would run first, and count as the timer's.
  if (late) void postTask(() => (inLateTask = false), { priority: 'user-blocking' })
}

export const now: () => number = performance.now.bind(performance)

/** Returns the function to call when the page becomes hidden. */
export function keepTimers(link: PageLink, isCovered: () => boolean): () => void {
  const timers = new Map<number, Timer>()
  const clear = clearTimeout.bind(window)
  let ready: number[] = []
  let wakeAt = Infinity
  let tasks: MessageChannel | undefined

  function wakeBy(due: number): void {
    if (due >= wakeAt || !isCovered()) return
    wakeAt = due
    if (due > now()) return void link.call('wakeIn', Math.ceil(due - now()))
    tasks ??= new MessageChannel()
    tasks.port1.onmessage = wake
    tasks.port2.postMessage(undefined)
  }

  function run(id: number, timer: Timer): void {
    if (timer.every === undefined) {
      timers.delete(id)
      clear(id)
    } else timer.due = Math.max(timer.due + timer.every, now())
    running = timer
    beginTask(timer)
    try {
      timer.run()
    } finally {
      running = undefined
    }
  }

  /** Runs one timer, so that each has a task of its own. */
  function wake(): void {
    wakeAt = Infinity
    if (!isCovered()) return
    const time = now()
    if (ready.length === 0) {
      const due = [...timers].filter(([, timer]) => timer.due <= time)
      ready = due.sort(([, a], [, b]) => a.due - b.due).map(([id]) => id)
    }
    const id = ready.shift()
    const timer = id === undefined ? undefined : timers.get(id)
    try {
      if (timer && timer.due <= time) run(id!, timer)
    } finally {
      let next = ready.length > 0 ? time : Infinity
      if (ready.length === 0) for (const { due } of timers.values()) next = Math.min(next, due)
      wakeBy(next)
    }
  }

  /** The browser's own timer stays set, for a page that is shown again or whose worker has gone. */
  function onNative(id: number): void {
    const timer = timers.get(id)
    if (!timer) return
    if (!isCovered() || timer.every === undefined) timer.due = Math.min(timer.due, now())
    if (isCovered()) wake()
    else run(id, timer)
  }

  for (const name of ['setTimeout', 'setInterval']) {
    wrapMethod(window, name, (native, _self, args) => {
      const [handler, wanted, ...rest] = args
      if (typeof handler !== 'function') return native(...args)
      const id = native(() => onNative(id), wanted) as number
      const depth = running?.depth ?? 0
      const delay = Math.max(Number(wanted) | 0, depth > UNCLAMPED_DEPTH ? CLAMP_MS : 0)
      const every = name === 'setInterval' ? Math.max(delay, CLAMP_MS) : undefined
      const late = delay >= LATE_MS || running?.late === true
      timers.set(id, {
        due: now() + delay,
        every,
        depth: depth + 1,
        late,
        run: () => handler.apply(window, rest) as void,
      })
      wakeBy(now() + delay)
      return id
    })
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    wrapMethod(window, name, (native, _self, [id]) => {
      timers.delete(Number(id))
      native(id)
    })
  }

  retakeTimers()
  link.handle('wake', wake)
  return wake
}
