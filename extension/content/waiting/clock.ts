/** Waiting that works in a hidden page too, where timers take a second and frames never come. */
import { callPage, relay } from '../messaging/link.ts'

const FRAME_MS = 16

/** Calls back after `ms`. Returns the function that cancels it. */
export function after(ms: number, callback: () => void): () => void {
  const due = performance.now() + ms
  let stopSleeping: (() => void) | undefined
  function cancel(): void {
    clearTimeout(timer)
    stopSleeping?.()
    relay.screen.removeEventListener('visibility', sleepIfHidden)
  }
  function fire(): void {
    cancel()
    callback()
  }
  function sleepIfHidden(): void {
    if (document.hidden) stopSleeping ??= relay.sleep(Math.max(due - performance.now(), 0), fire)
  }
  const timer = setTimeout(fire, ms)
  relay.screen.addEventListener('visibility', sleepIfHidden)
  sleepIfHidden()
  return cancel
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => void after(ms, resolve))
}

const tasks: (() => void)[] = []
const { port1, port2 } = new MessageChannel()
port1.onmessage = (): void => tasks.shift()?.()

/** Lets the tasks that are already queued run. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    tasks.push(resolve)
    port2.postMessage(undefined)
  })
}

/** After the next frame, real or played for a hidden page, or after a while where there is neither. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    function done(): void {
      cancel()
      cancelAnimationFrame(frame)
      relay.screen.removeEventListener('frame', done)
      resolve()
    }
    // An iframe that is out of sight gets no frames either, without being hidden.
    const cancel = after(6 * FRAME_MS, done)
    const frame = requestAnimationFrame(done)
    relay.screen.addEventListener('frame', done)
    if (document.hidden) callPage('requestFrame')
  })
}
