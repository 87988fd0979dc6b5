/** Whether the page may do what Chrome allows only just after a click or a key. */
import { ACTIVATION_MS } from '../../shared/input-calls.ts'
import { now } from '../covered/timers.ts'
import type { PageLink } from '../link.ts'
import { askThrough } from './ask.ts'

const { userActivation } = navigator
const running = new Set<{ since: number }>()
let lastScript = -Infinity

/** A spec's own script counts as a gesture, as one in the DevTools console does. Returns what to call at its end. */
export function beginScript(): () => void {
  const script = { since: (lastScript = now()) }
  running.add(script)
  return () => void running.delete(script)
}

/** Only while it runs, or a poll of the clipboard would keep the page active for good. */
export function isScripted(): boolean {
  return [...running].some(({ since }) => now() - since < ACTIVATION_MS)
}

export function hasGesture(): boolean {
  return isScripted() || userActivation.isActive
}

/** For opening a window or a picker, which uses the gesture up. */
export function takeGesture(link: PageLink): boolean {
  if (isScripted()) return true
  const ask = askThrough(link)
  const steps = ask('userActivation')
  // Before any step, a timer of the spec's script may do it, or a person.
  if (!steps?.hasBeenActive) return userActivation.isActive || now() - lastScript < ACTIVATION_MS
  ask('consumeActivation')
  return steps.isActive
}
