/** While trusted input from a test arrives, keeps it from reaching beyond the page. */
import { listen } from '../../shared/lasting-listeners.ts'
import { activate } from './activation.ts'
import { yieldToRealPointer } from './mouse/mouse.ts'

let isExpected = false
let isFromSystem = false
let dragStart: Event | undefined

function isFromTest(event: Event): boolean {
  return isExpected && event.isTrusted
}

export function expectRealInput(isPointer: boolean, fromSystem = false): void {
  isFromSystem = fromSystem
  isExpected = true
  dragStart = undefined
  if (isPointer) yieldToRealPointer()
}

/** Whether it has started a drag. */
export function endRealInput(): boolean {
  isExpected = false
  return dragStart !== undefined && !dragStart.defaultPrevented
}

export function guardRealInput(): void {
  for (const type of ['pointerdown', 'keydown'] as const)
    listen(window, type, (event) => isFromTest(event) && activate(isFromSystem))
  listen(window, 'dragstart', (event) => isFromTest(event) && (dragStart = event))
  // The browser's menu would take the user's keyboard, unless the test has that already.
  listen(window, 'contextmenu', (event) => isFromTest(event) && !isFromSystem && event.preventDefault(), {
    capture: false,
  })
  // On Linux a middle click pastes what the user has selected in any window.
  listen(window, 'paste', (event) => {
    if (!isFromTest(event)) return
    event.preventDefault()
    event.stopImmediatePropagation()
  })
}
