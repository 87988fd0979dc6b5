/** Which element the pointer is over, and the events for crossing from one to another. */
import type { PointerInput } from '../../../../framework/protocol/device-events.ts'
import { isFrame } from '../controls.ts'
import { BUTTON_NUMBERS, firePointer } from '../dispatch/pointer-events.ts'
import { pathOf } from '../flat-tree.ts'
import { setStates } from '../styles/marks.ts'
import { tellChild } from '../surroundings.ts'

/** The hovered element and its ancestors, as they were when the pointer got there. */
let hovered: Element[] = []

/** A label passes `:hover` and `:active` on to its control. */
export function withLabelledControls(path: Element[]): Element[] {
  return [...path, ...path.flatMap((element) => (element instanceof HTMLLabelElement && element.control) || [])]
}

/** Real input takes over, and Chrome keeps track from here. */
export function forgetHover(): void {
  hovered = []
  setStates({ hover: [], active: [] })
}

export async function hoverOver(
  target: Element | null,
  input: PointerInput,
  devices = ['pointer', 'mouse'],
): Promise<void> {
  const [previous = null] = hovered
  if (previous === target) return
  const before = hovered.filter((element) => element.isConnected)
  const after = pathOf(target)
  hovered = after
  setStates({ hover: withLabelledControls(after) })
  if (isFrame(previous)) await tellChild(previous, { type: 'pointerLeft' })

  const from = before[0] ?? null
  const left: EventTarget[] = before.filter((element) => !after.includes(element))
  const entered: EventTarget[] = after.filter((element) => !before.includes(element))
  if (!target) left.push(document)
  if (!previous) entered.push(document)
  entered.reverse()
  const changed = 'button' in input ? { button: BUTTON_NUMBERS[input.button] } : {}
  for (const device of devices) {
    const cross = async (
      targets: (EventTarget | null)[],
      type: string,
      relatedTarget: Element | null,
    ): Promise<void> => {
      for (const each of targets) if (each) await firePointer(each, device + type, input, { ...changed, relatedTarget })
    }
    await cross([previous?.isConnected ? previous : null], 'out', target)
    await cross(left, 'leave', target)
    await cross([target], 'over', from)
    await cross(entered, 'enter', from)
  }
}
