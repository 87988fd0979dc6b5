/** Which element the pointer is over, and the events for crossing from one to another. */
import type { PointerInput } from '../../../../framework/shared/protocol/device-events.ts'
import { isFrame } from '../controls.ts'
import { BUTTON_NUMBERS, firePointer } from '../dispatch/pointer-events.ts'
import { pathOf, pathInLayer } from '../flat-tree.ts'
import { setStates } from '../styles/marks.ts'
import { sendToChild } from '../surroundings.ts'

/** The hovered element and its ancestors, as they were when the pointer got there. A drag parts the two. */
const hovered = { pointer: [] as Element[], mouse: [] as Element[] }

/** The elements that get `:hover` or `:active` along with this one. A label passes them on to its control. */
export function sharingStateWith(target: Element | null): Element[] {
  const path = pathInLayer(target)
  return [...path, ...path.flatMap((element) => (element instanceof HTMLLabelElement && element.control) || [])]
}

/** Real input takes over, and Chrome keeps track from here. */
export function forgetHover(): void {
  Object.assign(hovered, { pointer: [], mouse: [] })
  setStates({ hover: [], active: [] })
}

export async function crossTo(device: 'pointer' | 'mouse', target: Element | null, input: PointerInput): Promise<void> {
  const [previous = null] = hovered[device]
  if (previous === target) return
  const before = hovered[device].filter((element) => element.isConnected)
  const after = pathOf(target)
  hovered[device] = after

  const from = before[0] ?? null
  const left: EventTarget[] = before.filter((element) => !after.includes(element))
  const entered: EventTarget[] = after.filter((element) => !before.includes(element))
  if (!target) left.push(document)
  if (!previous) entered.push(document)
  const changed = 'button' in input ? { button: BUTTON_NUMBERS[input.button] } : {}
  const cross = async (targets: (EventTarget | null)[], type: string, relatedTarget: Element | null): Promise<void> => {
    for (const each of targets) if (each) await firePointer(each, device + type, input, { ...changed, relatedTarget })
  }
  await cross([previous?.isConnected ? previous : null], 'out', target)
  await cross(left, 'leave', target)
  await cross([target], 'over', from)
  await cross(entered.reverse(), 'enter', from)
}

export async function hoverOver(target: Element | null, input: PointerInput): Promise<void> {
  const [previous = null] = hovered.mouse
  if (previous !== target) setStates({ hover: sharingStateWith(target) })
  if (previous !== target && isFrame(previous)) await sendToChild(previous, { type: 'pointerLeft' })
  await crossTo('pointer', target, input)
  await crossTo('mouse', target, input)
}
