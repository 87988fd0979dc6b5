import * as z from 'zod/mini'

/** The bits of `modifiers`, as the DevTools protocol numbers them. */
export const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 } as const
export type Modifier = keyof typeof MODIFIER_BITS

/** The bits of `buttons`, as the DOM numbers them. */
export const BUTTON_BITS = { left: 1, right: 2, middle: 4 } as const
export type MouseButton = keyof typeof BUTTON_BITS

const pointer = { x: z.number(), y: z.number(), buttons: z.number(), modifiers: z.number() }

const moveEvent = z.object({ type: z.literal('move'), ...pointer })
const buttonEvent = z.object({
  type: z.enum(['down', 'up']),
  ...pointer,
  button: z.enum(['left', 'right', 'middle']),
  clickCount: z.number(),
  /** It follows the aim, or the press, with no pause in which a person could see the page shift. */
  atOnce: z.optional(z.boolean()),
})
const wheelEvent = z.object({ type: z.literal('wheel'), ...pointer, deltaX: z.number(), deltaY: z.number() })
const keyEvent = z.object({
  type: z.enum(['keydown', 'keyup']),
  key: z.string(),
  code: z.string(),
  keyCode: z.number(),
  location: z.number(),
  /** What the key types; empty if nothing. */
  text: z.string(),
  repeat: z.boolean(),
  modifiers: z.number(),
  /** The editor command that the platform binds to the chord, by Blink's name for it. */
  command: z.optional(z.string()),
})
/** Text that arrives without a key, as from an input method. */
const textEvent = z.object({ type: z.literal('text'), text: z.string() })

/**
 * What a mouse or a keyboard reports. Each event carries the state of the devices after it, so whoever plays it (the
 * content script, the debugger or the OS) needs no memory of earlier pages or frames.
 */
export const deviceEvent = z.union([moveEvent, buttonEvent, wheelEvent, keyEvent, textEvent])

export type DeviceEvent = z.infer<typeof deviceEvent>
export type MoveInput = z.infer<typeof moveEvent>
export type ButtonInput = z.infer<typeof buttonEvent>
export type WheelInput = z.infer<typeof wheelEvent>
export type KeyInput = z.infer<typeof keyEvent>
export type PointerInput = MoveInput | ButtonInput | WheelInput

export function isPointerInput(event: DeviceEvent): event is PointerInput {
  return 'x' in event
}

/** The same events with the pointer at `point`. */
export function aimedAt(events: DeviceEvent[], point: { x: number; y: number }): DeviceEvent[] {
  return events.map((event) => (isPointerInput(event) ? { ...event, x: point.x, y: point.y } : event))
}

/** What one frame's input engine tells that of its parent or child. */
export type FrameMessage = (
  | { type: 'play'; event: DeviceEvent }
  /** Goes the way that the event would go, and does nothing there. */
  | { type: 'probe'; event: DeviceEvent }
  | { type: 'pointerLeft' }
  | { type: 'focusMoved' }
  | { type: 'activated' }
  | { type: 'tabInto' | 'tabOutOf'; backwards: boolean }
  | { type: 'scroll'; deltaX: number; deltaY: number }
) & {
  /** Set by a child: its place in `parent.frames`, or -1 in a shadow tree. */
  childIndex?: number
}
