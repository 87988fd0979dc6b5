/** Lets a person point at an element for the debugger. The page's elements do not hear that click. */
import type { Inspections } from '../../../framework/shared/protocol/inspections.ts'
import { describeQuery } from '../../../framework/shared/query.ts'
import { locatorFor, type LocatorOptions } from '../locators/locator-for.ts'
import { refOf } from '../locators/refs.ts'
import { controlAround, hitAt } from '../recorder/targets.ts'
import { showMarks } from './marks.ts'
import { isReadableFrame, shownElements } from './shown.ts'

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick'] as const

let picking: { ending: AbortController; outcome: Pick<Inspections['pick'][1], 'key' | 'cancelled'> } | undefined

function elementUnder({ clientX, clientY }: MouseEvent): Element | undefined {
  const hit = hitAt(clientX, clientY)
  return hit ? controlAround(hit) : undefined
}

function begin(options: LocatorOptions): NonNullable<typeof picking> {
  const state: NonNullable<typeof picking> = { ending: new AbortController(), outcome: {} }
  const listening = { capture: true, signal: state.ending.signal }
  const swallow = (event: Event): void => {
    event.stopImmediatePropagation()
    event.preventDefault()
  }
  let hovered: Element | undefined
  const hover = (element: Element | undefined): void => {
    if (element === hovered) return
    hovered = element
    showMarks(element ? [element] : [], element && describeQuery(locatorFor(element, options)))
  }
  addEventListener('pointermove', (event) => event.isTrusted && hover(elementUnder(event)), listening)
  addEventListener('pointerout', ({ relatedTarget }) => relatedTarget ?? hover(undefined), listening)

  let pressed: Element | undefined
  const onPress = (event: MouseEvent): void => {
    if (!event.isTrusted) return
    swallow(event)
    if (event.type === 'pointerdown') pressed = elementUnder(event)
    // Only now, so that the picking does not end in the middle of the click.
    if (event.type === 'pointerup' && pressed) state.outcome = { key: refOf(pressed) }
  }
  for (const type of PRESS_EVENTS) addEventListener(type, onPress, listening)
  const onKey = (event: KeyboardEvent): void => {
    if (!event.isTrusted || event.key !== 'Escape') return
    swallow(event)
    state.outcome = { cancelled: true }
  }
  addEventListener('keydown', onKey, listening)
  return state
}

export function pick(root: Element, { on, ...options }: Inspections['pick'][0]): Inspections['pick'][1] {
  if (on) picking ??= begin(options)
  else if (picking) {
    picking.ending.abort()
    picking = undefined
    showMarks([])
  }
  const hasFrames = on && window.length + document.querySelectorAll('iframe').length > 0
  return { ...picking?.outcome, frames: hasFrames ? shownElements(root).filter(isReadableFrame).map(refOf) : [] }
}
