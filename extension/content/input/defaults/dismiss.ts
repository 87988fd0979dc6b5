/** Closing dialogs and popovers by Escape or by a click outside, which Chrome does only for real input. */
import type { Point } from '../../../../framework/shared/tree/node.ts'
import { callPage } from '../../messaging/link.ts'
import { pathOf } from '../flat-tree.ts'
import { focusedElement, syncFocus } from '../focus/focus.ts'

const LIGHT_POPOVER = ':popover-open:not([popover=manual i])'
const LAYER = `${LIGHT_POPOVER}, dialog[open]`

/** The top layer cannot be read, so its order is noted as it grows. */
let opened: HTMLElement[] = []
const openedAt = new WeakMap<HTMLElement, number>()
let pressedIn: HTMLElement | undefined

export function noteOpening(event: Event): void {
  const { target } = event
  if (!(event instanceof ToggleEvent) || event.newState !== 'open' || !(target instanceof HTMLElement)) return
  opened = [...opened.filter((layer) => layer !== target && layer.matches(LAYER)), target]
  openedAt.set(target, event.timeStamp)
}

/** Lowest first. `beforetoggle` does not leave a shadow tree, so layers in those are found around focus. */
function openLayers(): HTMLElement[] {
  const found = [...document.querySelectorAll(LAYER), ...pathOf(focusedElement()).reverse()]
  return [...new Set([...opened, ...found])].filter(
    (layer): layer is HTMLElement => layer instanceof HTMLElement && layer.isConnected && layer.matches(LAYER),
  )
}

function closedBy(layer: HTMLElement): string {
  if (layer.matches(LIGHT_POPOVER)) return 'any'
  return layer.getAttribute('closedby')?.toLowerCase() ?? (layer.matches(':modal') ? 'closerequest' : 'none')
}

function close(layer: HTMLElement): void {
  if (layer.matches(LIGHT_POPOVER)) layer.hidePopover()
  else if (layer instanceof HTMLDialogElement) layer.requestClose()
  syncFocus()
}

export function closeTopLayer(): void {
  const layer = openLayers().findLast((open) => open.matches(':modal') || closedBy(open) !== 'none')
  // A CloseWatcher that the page has made since then is above it.
  if (callPage('input.requestClose', (layer && openedAt.get(layer)) ?? 0) === true) syncFocus()
  else if (layer && closedBy(layer) !== 'none') close(layer)
}

function isOnBackdrop(target: Element, { x, y }: Point): boolean {
  const { left, right, top, bottom } = target.getBoundingClientRect()
  return target instanceof HTMLDialogElement && (x < left || x > right || y < top || y > bottom)
}

/** The topmost layer that holds the target, or that the target opens. */
function layerAt(target: Element, point: Point): HTMLElement | undefined {
  const path = isOnBackdrop(target, point) ? [] : pathOf(target)
  const invoked = path.flatMap((element) =>
    element instanceof HTMLButtonElement ? [element.popoverTargetElement, element.commandForElement] : [],
  )
  return openLayers().findLast((layer) => path.includes(layer) || invoked.includes(layer))
}

export function notePress(target: Element, point: Point): void {
  pressedIn = layerAt(target, point)
}

/** https://html.spec.whatwg.org/multipage/popover.html#popover-light-dismiss */
export function dismissOutside(target: Element, point: Point): void {
  const layers = openLayers()
  if (layers.length === 0 || layerAt(target, point) !== pressedIn) return
  for (const layer of layers.slice(pressedIn ? layers.indexOf(pressedIn) + 1 : 0).reverse()) {
    if (closedBy(layer) === 'any') close(layer)
    if (layer instanceof HTMLDialogElement) return
  }
}
