import type { ActionOf } from '../../../framework/protocol/actions.ts'
import type { Acted } from '../../../framework/protocol/commands/frame.ts'
import { fire, REACHES_PAGE } from '../input/dispatch/fire.ts'
import { waitForOne } from '../locate.ts'
import type { ContentStep } from '../step.ts'
import { perform } from './perform.ts'

const KINDS: [types: RegExp, kind: new (type: string, init: object) => Event][] = [
  [/^(?:mouse.*|(?:aux|dbl)?click|contextmenu)$/, MouseEvent],
  [/^(?:pointer.*|.*pointercapture)$/, PointerEvent],
  [/^key(?:down|up|press)$/, KeyboardEvent],
  [/^(?:focus|focusin|focusout|blur)$/, FocusEvent],
  [/^(?:drag.*|drop)$/, DragEvent],
  [/^touch/, TouchEvent],
  [/^composition/, CompositionEvent],
  [/^beforeinput$/, InputEvent],
  [/^wheel$/, WheelEvent],
]

export async function dispatch({ type, init }: ActionOf<'dispatch'>, step: ContentStep): Promise<Acted> {
  const element = await waitForOne(step)
  const Kind = KINDS.find(([types]) => types.test(type))?.[1] ?? ('detail' in init ? CustomEvent : Event)
  // A page's drag handlers count on there being one.
  const dataTransfer = Kind === DragEvent ? new DataTransfer() : undefined
  const fields = { ...REACHES_PAGE, dataTransfer, ...init }
  const event = new Kind(type, fields)
  return perform(step, {}, () => fire(element, event))
}
