/** https://w3c.github.io/pointerevents/#pointer-capture. Chrome grants it only while a real button is down. */
import type { PointerInput } from '../../../../framework/shared/protocol/device-events.ts'
import { BUTTON_NUMBERS, firePointer } from '../dispatch/pointer-events.ts'
import { crossTo } from './hover.ts'

let isButtonDown = false
let pending: Element | undefined
let current: Element | undefined

export function allowCapture(isDown: boolean): void {
  isButtonDown = isDown
  if (!isDown) pending = undefined
}

export function capturingElement(): Element | undefined {
  return current?.isConnected ? current : undefined
}

export function setPointerCapture(element: Element): void {
  if (isButtonDown) pending = element
}

export function hasPointerCapture(element: Element): boolean {
  return pending === element
}

export function releasePointerCapture(element: Element): void {
  if (pending === element) pending = undefined
}

/** Makes a pending capture or release take effect, and gives the element that has the pointer now. */
export async function processCapture(input: PointerInput): Promise<Element | undefined> {
  if (!pending?.isConnected) pending = undefined
  const [lost, got] = [current, pending]
  if (lost === got) return current
  current = got
  const fields = 'button' in input ? { button: BUTTON_NUMBERS[input.button] } : {}
  if (lost) await firePointer(lost.isConnected ? lost : document, 'lostpointercapture', input, fields)
  if (got) {
    await crossTo('pointer', got, input)
    await firePointer(got, 'gotpointercapture', input, fields)
  }
  return current
}
