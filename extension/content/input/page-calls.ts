/** Answers the hooks in `page-world/input/`. */
import type { InputCalls } from '../../shared/input-calls.ts'
import { answerPage, callPage } from '../messaging/link.ts'
import { consumeActivation, userActivation } from './activation.ts'
import { asInput } from './controls.ts'
import { copy } from './defaults/clipboard.ts'
import { openFileChooser } from './defaults/file-chooser.ts'
import { blurForRemoval, hasFocus, noteFocusCall, syncFocus } from './focus/focus.ts'
import { hasPointerCapture, releasePointerCapture, setPointerCapture } from './mouse/capture.ts'
import { dragEffects } from './mouse/drag-and-drop.ts'
import { markAll } from './styles/marks.ts'
import { askWorker } from './surroundings.ts'

const calls: InputCalls<Element> = {
  focusMoved: ({ method, focusVisible }, element) => {
    if (method === 'focus' || method === 'blur') noteFocusCall(element, method === 'focus')
    syncFocus(focusVisible)
  },
  hasFocus,
  userActivation,
  consumeActivation,
  blurForRemoval,
  markAll,
  dragEffects,
  setPointerCapture: (_none, element) => setPointerCapture(element),
  releasePointerCapture: (_none, element) => releasePointerCapture(element),
  hasPointerCapture: (_none, element) => hasPointerCapture(element),
  chooseFiles: (_none, element) => {
    const input = asInput(element, 'file')
    return input !== undefined && openFileChooser(input)
  },
  copy: (isCut) => void copy(isCut),
  writeClipboard: (contents) => void askWorker('writeClipboard', contents),
  readClipboard: () => {
    void askWorker('readClipboard', null).then((contents) => callPage('input.clipboard', contents))
    return true
  },
}

export function answerPageCalls(): void {
  for (const [name, handler] of Object.entries(calls)) answerPage(`input.${name}`, handler)
}
