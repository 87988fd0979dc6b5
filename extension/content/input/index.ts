import { listen } from '../../shared/lasting-listeners.ts'
import { callPage } from '../messaging/link.ts'
import { noteOpening } from './defaults/dismiss.ts'
import { watchFileClick } from './defaults/file-chooser.ts'
import { focusedElement, moveFocus, noteNativeFocus, syncFocus } from './focus/focus.ts'
import { hideWindowFocus } from './focus/window-focus.ts'
/** Synthetic input for one frame. `play.ts` is the way in; this keeps the engine's picture of the page up to date. */
import { notePageChange } from './mouse/resting.ts'
import { answerPageCalls } from './page-calls.ts'
import { guardRealInput } from './real-input.ts'
import { refreshMarks } from './styles/marks.ts'

/** Chrome applies `autofocus` when it next paints, which a covered window never does. */
function autofocus(): void {
  const element = window === top && !focusedElement() && !location.hash && document.querySelector('[autofocus]')
  if (element) moveFocus(element)
  else syncFocus()
}

export function startInput(): void {
  answerPageCalls()
  guardRealInput()
  for (const type of ['focus', 'blur'] as const) {
    listen(window, type, (event) => event.isTrusted && event.target !== window && noteNativeFocus(event))
  }
  hideWindowFocus()
  // A label focuses its control before it clicks it; an undo, a selection, a fragment and a closing dialog move focus too.
  for (const type of ['click', 'input', 'selectionchange', 'hashchange', 'close', 'toggle'] as const) {
    listen(window, type, () => syncFocus())
  }
  // A closed root hides its field from the page's world.
  listen(window, 'input', ({ isTrusted, target }) => {
    const field = focusedElement()
    if (isTrusted && field && field !== target) callPage('input.editedInShadow', null, field)
  })
  listen(window, 'scroll', notePageChange, { capture: true, passive: true })
  new MutationObserver(notePageChange).observe(document, { subtree: true, childList: true })
  listen(window, 'beforetoggle', noteOpening)
  listen(window, 'click', watchFileClick)
  listen(document, 'load', ({ target }) => target instanceof HTMLLinkElement && refreshMarks())
  listen(document, 'DOMContentLoaded', autofocus)
  if (document.readyState !== 'loading') autofocus()
}
