/** Clicks and drags. */
import type { Modifier } from '../../../framework/shared/protocol/recording.ts'
import type { Query } from '../../../framework/shared/query.ts'
import type { Point } from '../../../framework/shared/tree/node.ts'
import type { RecorderHolder } from '../../shared/recorder-holder.ts'
import { deepElementAt } from '../dom/shadow-roots.ts'
import { dragOf, layoutNow, positionIn, type Layout } from './drag.ts'
import type { Aimed, DocumentRecording } from './take.ts'
import {
  captionOf,
  closest,
  controlAround,
  editorOf,
  hitAt,
  isControl,
  isTextField,
  isToggle,
  reachable,
  SLIDER,
} from './targets.ts'

/** A hand that clicks moves less than this. */
const DRAG_PX = 8
const DOUBLE_CLICK_MS = 500
const BUTTONS = [undefined, 'middle', 'right'] as const

interface Press {
  aimed: Aimed
  at: number
  /** The object under the pointer, on a canvas. */
  drawn: Query | undefined
  from: Point
  /** Where in the element, if that matters. */
  position: Point | undefined
  box: DOMRect
  /** It is on empty space. */
  blank?: { beside?: Query }
  /** The page as it was before the drag could move anything. */
  layout?: Layout
  /** What the browser's own drag and drop has picked up. */
  dragged?: Aimed
}

export function modifiersOf(event: MouseEvent | KeyboardEvent): Modifier[] {
  const isMac = navigator.userAgent.includes('Mac')
  const held: [boolean, Modifier][] = [
    [event.ctrlKey, isMac ? 'Control' : 'ControlOrMeta'],
    [event.metaKey, isMac ? 'ControlOrMeta' : 'Meta'],
    [event.altKey, 'Alt'],
    [event.shiftKey, 'Shift'],
  ]
  return held.flatMap(([down, name]) => (down ? [name] : []))
}

/** Whether a click in the middle would do something else. */
function isPlaceSensitive(element: Element, hit: Element): boolean {
  if (element.matches('canvas, svg, html, body, dialog, [role=slider]')) return true
  if (!element.textContent?.trim() && element.querySelector(SLIDER)) return true
  if (editorOf(element)) return Boolean(element.textContent?.trim())
  if (element !== hit) return false
  const { x, y, width, height } = element.getBoundingClientRect()
  const middle = deepElementAt(x + width / 2, y + height / 2)
  return middle !== null && controlAround(middle) !== element && width * height > 10_000
}

function isBlank(element: Element, { width, height }: DOMRect): boolean {
  const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim())
  const isBox = element.matches('html, body, main, div, section, article, header, footer, nav, aside, form, ul')
  const isInert = getComputedStyle(element).cursor === 'auto' && !editorOf(element) && !element.matches('[role=slider]')
  return isBox && isInert && !hasText && width * height > 10_000
}

/** A heading that takes a click as empty space does, and that a reader can picture. A backdrop leaves none. */
function inertText(recording: DocumentRecording): Query | undefined {
  const floats = (it: Element): boolean => /^(?:absolute|fixed)$/.test(getComputedStyle(it).position)
  const heading = [...document.querySelectorAll('h1, h2, h3')].find((it) => {
    const { x, y, width, height } = it.getBoundingClientRect()
    const hit = deepElementAt(x + width / 2, y + height / 2)
    const isInert = hit && it.contains(hit) && !isControl(controlAround(hit)) && getComputedStyle(hit).cursor === 'auto'
    return isInert && !closest(it, floats)
  })
  return heading && recording.locate(heading)
}

export function recordPointer(recording: DocumentRecording): void {
  let press: Press | undefined
  let last: Press | undefined
  const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => ({ x, y })
  const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)

  function click(kind: 'click' | 'dblclick', { aimed, drawn, position, blank }: Press, event: MouseEvent): void {
    const modifiers = modifiersOf(event)
    recording.act(
      {
        do: kind,
        button: BUTTONS[event.button],
        modifiers: modifiers.length > 0 ? modifiers : undefined,
        position: drawn ? undefined : position,
        blank,
      },
      drawn ? { ...aimed, query: drawn, root: 'scene' } : aimed,
    )
  }

  recording.on('pointerdown', (event) => {
    const from = pointOf(event)
    const hit = hitAt(from.x, from.y)
    press = undefined
    // Outside the client area is the window's scroll bar.
    if (!hit || event.button > 2 || from.x >= (document.documentElement.clientWidth || Infinity)) return
    const control = captionOf(controlAround(hit))
    const element = reachable(control.matches('input[type=file]') ? (hit.closest('label') ?? control) : control)
    const box = element.getBoundingClientRect()
    const isScrollBar = hit.scrollHeight > hit.clientHeight && hit.clientWidth > 0 && event.offsetX > hit.clientWidth
    if (isScrollBar) return
    const isSecond = last?.aimed.element === element && event.timeStamp - last.at < DOUBLE_CLICK_MS
    // A page that times a double click itself would miss it, if finding the locators took the time again.
    const aimed = isSecond ? (recording.gesture = { ...last!.aimed, t: Date.now() }) : recording.begin(element)
    const drawn = element.matches('canvas') ? (window as RecorderHolder).ridealongCanvas?.queryAt(from) : undefined
    const position = isPlaceSensitive(element, hit) ? positionIn(element, box, from) : undefined
    const blank = event.button === 0 && isBlank(element, box) ? { beside: inertText(recording) } : undefined
    press = { aimed, at: event.timeStamp, drawn, from, position, box, blank }
    // Which of the page's boxes it was says nothing.
    if (blank && aimed.query.some(({ by }) => by === 'nth')) {
      press.aimed = { ...aimed, query: recording.locate(document.body), alternatives: undefined }
      press.position = positionIn(document.body, document.body.getBoundingClientRect(), from)
    }
    // The list of a select takes the pointer, and what is chosen there comes as input.
    if (element.matches('select, option')) press = undefined
    // A context menu takes it too.
    else if (event.button === 2) click('click', press, event)
  })

  recording.on('pointermove', (event) => {
    if (press && event.buttons === 1 && distance(press.from, pointOf(event)) > 2) press.layout ??= layoutNow()
  })

  function drag({ aimed, dragged, from, box, layout = layoutNow() }: Press, to: Point, over?: Element): void {
    const source = dragged ?? aimed
    const start = dragged ? undefined : { from, box }
    recording.act(dragOf(recording, source, start, to, layout, over), { ...source, t: Date.now() })
  }

  recording.on('pointerup', (event) => {
    const ended = press
    last = ended
    press = undefined
    if (!ended || event.button === 2) return
    const { element } = ended.aimed
    if (distance(ended.from, pointOf(event)) < DRAG_PX) return click('click', ended, event)
    // In a field it selects text or moves a slider, and the value says what came of it.
    if (isTextField(element) || isToggle(element)) return
    const selects = getSelection()?.type === 'Range' && getComputedStyle(element).userSelect !== 'none'
    const staysOnControl = element.matches('a, button') && element.contains(deepElementAt(event.clientX, event.clientY))
    const box = element.getBoundingClientRect()
    const hasMoved = box.x !== ended.box.x || box.y !== ended.box.y
    if (staysOnControl && !hasMoved) click('click', ended, event)
    else if (!selects || hasMoved || editorOf(element) || element.matches('canvas')) drag(ended, pointOf(event))
    else recording.note('Text was selected with the mouse here. If the next step needs that, select it in the spec.')
  })

  recording.on('dblclick', (event) => {
    // A list box has no press, since what is chosen there comes as input. A page may still move the option.
    const option = event.composedPath().find((it) => it instanceof HTMLOptionElement)
    if (option) recording.act({ do: 'dblclick' }, recording.begin(option))
    else if (last) click('dblclick', last, event)
  })

  // The browser takes the pointer for a touch that scrolls, and for its own drag and drop.
  recording.on('pointercancel', ({ pointerType }) => {
    if (pointerType === 'mouse' || !press) return
    press = undefined
    recording.note('A touch gesture here is left out.')
  })

  recording.on('dragstart', ({ target }) => {
    if (!press) return
    press.layout ??= layoutNow()
    const source = press.aimed.element.closest('[draggable=true]') ?? target
    press.dragged = source instanceof Element && source !== press.aimed.element ? recording.aim(source) : press.aimed
  })

  recording.on('drop', (event) => {
    const over = deepElementAt(event.clientX, event.clientY) ?? undefined
    if (press?.dragged) drag(press, pointOf(event), over)
    else if (event.dataTransfer?.files.length)
      recording.note('Files were dropped on the page here. Use setInputFiles() on its file input.')
    else recording.note('Something was dragged into the page from outside its frame here.')
    press = undefined
  })
  recording.on('dragend', () => {
    if (press?.dragged) recording.note('A drag that nothing in its frame took is left out here.')
    press = undefined
  })

  // Some pages leave as soon as the button is down.
  recording.on('pagehide', () => press && recording.act({ do: 'click', position: press.position }, press.aimed))
}
