import { listen } from '../../shared/lasting-listeners.ts'
import { nextTask } from '../waiting/clock.ts'

let leaving: NavigateEvent | undefined
let leftEntry: NavigationHistoryEntry | null = null
let submitted = false

window.navigation?.addEventListener('navigate', (event) => {
  if (event.destination.sameDocument || event.downloadRequest !== null) return
  leaving = event
  leftEntry = window.navigation.currentEntry
})
listen(window, 'formdata', () => (submitted = true))

export function watchNavigation(): void {
  leaving = undefined
  submitted = false
}

/** Whether this frame has started for another document since `watchNavigation`. */
export async function isLeaving(): Promise<boolean> {
  await nextTask()
  // A form navigates in a task of its own.
  if (submitted && !leaving) await nextTask()
  const event = leaving
  // A router that has intercepted the navigation keeps the document. The URL alone cannot tell: a form may post to it.
  const intercepted =
    event &&
    (window.navigation.transition !== null ||
      (location.href === event.destination.url && window.navigation.currentEntry !== leftEntry))
  return event !== undefined && !event.defaultPrevented && !event.signal.aborted && !intercepted
}
