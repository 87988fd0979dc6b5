/**
 * Takes what other extensions draw, such as a password manager's menu, out of a page under test. It would cover
 * elements, match locators and cost the tab its debugger.
 */
import { listen } from '../../shared/lasting-listeners.ts'
import type { Relay } from '../messaging/relay.ts'
import { composedParent, descendants } from './shadow-roots.ts'

const FRAME = 'iframe[src^="chrome-extension:"]'
/** The parts of well-known extensions that hold no frame. */
const KNOWN = [
  '[id^="1p-"][role=status]',
  'com-1password-button, com-1password-menu, com-1password-notification',
  '[data-lastpass-root], [data-lastpass-icon-root]',
  'grammarly-extension, grammarly-desktop-integration',
].join()
const PAGES_OWN = 'input, textarea, select, a[href], main, [contenteditable]'
const WATCHED = { childList: true, subtree: true, attributeFilter: ['src'] }
/** An extension may put its overlay back at once, and neither side would ever yield. */
const MAX_REMOVALS_A_TASK = 20

let removals = 0
/** The element that the page knows to have the focus, and whether that has called up an overlay. */
let focused: { element: EventTarget | null; hasOverlay?: boolean } | undefined

/**
 * An overlay's frame costs the tab its debugger, whose return gives the field the focus again. That would call up the
 * next frame, and so on without end. So such a field hears nothing of its window's focus.
 */
function onFocusEvent(event: Event): void {
  const { type, target, isTrusted } = event
  if (target === window) return
  if (isTrusted && focused?.hasOverlay && target === focused.element && target === document.activeElement)
    event.stopImmediatePropagation()
  else focused = type === 'focusin' ? { element: target } : undefined
}

function isTopLevel({ parentElement }: Element): boolean {
  return (
    parentElement === document.body ||
    parentElement === document.documentElement ||
    parentElement instanceof HTMLDialogElement
  )
}

/** The whole overlay, if the frame lies in one of its own and not among the page's elements. */
function overlayOf(frame: Element): Element {
  let outer: Element | null = frame
  while (outer && !isTopLevel(outer)) outer = composedParent(outer)
  if (!outer || outer === document.body) return frame
  const isPages = outer.localName === 'main' || [...descendants(outer)].some((inner) => inner.matches(PAGES_OWN))
  return isPages ? frame : outer
}

function sweep(added: Element[], observer: MutationObserver): void {
  const found = added.flatMap((element) => {
    if (element.matches(KNOWN)) return element
    const shadow =
      element instanceof HTMLElement && isTopLevel(element) ? chrome.dom.openOrClosedShadowRoot(element) : null
    if (shadow) observer.observe(shadow, WATCHED)
    const frames = element.matches(FRAME)
      ? [element]
      : [element, shadow].flatMap((root) => [...(root?.querySelectorAll(FRAME) ?? [])])
    return frames.map(overlayOf)
  })
  if (found.length === 0) return
  if (focused) focused.hasOverlay = true
  if (removals++ === 0) setTimeout(() => (removals = 0))
  if (removals <= MAX_REMOVALS_A_TASK) for (const element of found) element.remove()
}

export function removeForeignOverlays(relay: Relay): void {
  for (const type of ['focus', 'focusin', 'blur', 'focusout'] as const) listen(window, type, onFocusEvent)
  new MutationObserver((records, observer) => {
    // A person who has taken over may want their password manager.
    if (relay.settings?.popups === false) return
    const nodes = records.flatMap(({ type, target, addedNodes }) => (type === 'attributes' ? target : [...addedNodes]))
    sweep(
      nodes.filter((node): node is Element => node instanceof Element && node.isConnected),
      observer,
    )
  }).observe(document, WATCHED)
}
