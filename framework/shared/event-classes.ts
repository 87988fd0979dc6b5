const CLASSES = [
  [/^(?:mouse.*|(?:aux|dbl)?click|contextmenu)$/, 'MouseEvent'],
  [/^(?:pointer.*|.*pointercapture)$/, 'PointerEvent'],
  [/^key(?:down|up|press)$/, 'KeyboardEvent'],
  [/^(?:focus|focusin|focusout|blur)$/, 'FocusEvent'],
  [/^(?:drag.*|drop)$/, 'DragEvent'],
  [/^touch/, 'TouchEvent'],
  [/^composition/, 'CompositionEvent'],
  [/^beforeinput$/, 'InputEvent'],
  [/^deviceorientation(?:absolute)?$/, 'DeviceOrientationEvent'],
  [/^devicemotion$/, 'DeviceMotionEvent'],
  [/^wheel$/, 'WheelEvent'],
  [/^(?:copy|cut|paste)$/, 'ClipboardEvent'],
] as const

/** The class of the event that `dispatchEvent` makes. */
export function eventClassOf(type: string, init: object): (typeof CLASSES)[number][1] | 'CustomEvent' | 'Event' {
  return CLASSES.find(([types]) => types.test(type))?.[1] ?? ('detail' in init ? 'CustomEvent' : 'Event')
}
