/** Waiting that works in a hidden page too, where timers take a second and frames never come. */
import { relay } from './link.ts'

const FRAME_MS = 16

const sleepers = new Map<number, () => void>()
let lastSleeper = 0

relay.listeners.add((message) => {
  if ('wake' in message) sleepers.get(message.wake)?.()
})

/** Calls back after `ms`. Returns the function that cancels it. */
export function after(ms: number, callback: () => void): () => void {
  if (!document.hidden) {
    const timer = setTimeout(callback, ms)
    return () => clearTimeout(timer)
  }
  const id = ++lastSleeper
  sleepers.set(id, () => {
    sleepers.delete(id)
    callback()
  })
  relay.post({ sleep: id, ms })
  return () => sleepers.delete(id)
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

/** After the next frame, or as long as one would take where none is drawn. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    // An iframe that is out of sight gets no frames either, without being hidden.
    const cancel = after(document.hidden ? FRAME_MS : 6 * FRAME_MS, resolve)
    requestAnimationFrame(() => {
      cancel()
      resolve()
    })
  })
}
