import { listen } from '../../shared/lasting-listeners.ts'
import { nextTask } from '../clock.ts'

let leaving: NavigateEvent | undefined
let submitted = false

window.navigation?.addEventListener('navigate', (event) => {
  if (!event.destination.sameDocument && event.downloadRequest === null) leaving = event
})
listen(window, 'formdata', () => (submitted = true))

/** Runs `act`, and tells whether it has made this frame start for another document. */
export async function startsNavigation(act: () => Promise<void>): Promise<boolean> {
  leaving = undefined
  submitted = false
  await act()
  await nextTask()
  // A form navigates in a task of its own.
  if (submitted && !leaving) await nextTask()
  const event = leaving as NavigateEvent | undefined
  // A router that has intercepted the navigation keeps the document.
  const intercepted =
    event &&
    (window.navigation.transition !== null ||
      (location.href === event.destination.url && event.navigationType === 'push'))
  return event !== undefined && !event.defaultPrevented && !event.signal.aborted && !intercepted
}
