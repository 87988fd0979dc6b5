/**
 * In a window without OS focus, `document.activeElement` moves as usual but no focus event fires and `:focus` matches
 * nothing. Whoever may have moved focus calls `syncFocus`, which makes up for both.
 */
import { asInput, asTextField, DATE_TYPES, isFrame, isRichText } from '../controls.ts'
import { pathInLayer } from '../flat-tree.ts'
import { setStates } from '../styles/marks.ts'
import { sendToChild, sendToParent } from '../surroundings.ts'

type Focusable = Element & HTMLOrSVGElement

/** The element that the page believes to have focus. */
let announced: Element | null = null
let isFrameFocused = window === top
let lastUsed: 'keyboard' | 'mouse' = 'keyboard'
/** Chrome shows a focus that a script has moved, unless it was the mouse that moved it before. */
let wasMovedByMouse = false
/** The body is the active element when nothing is, and also when an editor in an iframe has focused it. */
let isBodyFocused = false
let framesTold: Promise<unknown> = Promise.resolve()

export function focusedElement(): Element | null {
  let element = document.activeElement
  if (element === document.body && !isBodyFocused) return null
  isBodyFocused &&= element === document.body
  for (let inner; element && (inner = element.shadowRoot?.activeElement);) element = inner
  return element
}

/** To be called when `focus()` or `blur()` has been called on the element. */
export function noteFocusCall(element: Element | undefined, isFocused: boolean): void {
  if (element && element === document.body)
    isBodyFocused = isFocused && (isRichText(element) || element.hasAttribute('tabindex'))
}

export function hasFocus(): boolean {
  return isFrameFocused
}

export function isFocusable(element: Element): element is Focusable {
  return element instanceof HTMLElement || element instanceof SVGElement || element instanceof MathMLElement
}

function takesTyping(element: Element): boolean {
  return Boolean(asTextField(element) ?? asInput(element, ...DATE_TYPES)) || isRichText(element)
}

function isShown(element: Element): boolean {
  return lastUsed === 'keyboard' || !wasMovedByMouse || takesTyping(element)
}

function markFocus(element: Element | null, focusVisible?: boolean): void {
  // Where the window has OS focus, Chrome's own pseudo-classes are right.
  const isNative = document.hasFocus() && focusVisible === undefined
  const path = isFrame(element) || isNative ? [] : pathInLayer(element)
  const [own] = path
  // A host matches `:focus` while focus is in its shadow tree.
  const hosts: Element[] = []
  for (let root = own?.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) hosts.push(root.host)
  const isVisible = own && (focusVisible ?? isShown(own))
  setStates({ focus: own ? [own, ...hosts] : [], 'focus-within': path, 'focus-visible': isVisible ? [own] : [] })
}

/** Which device was used last decides whether focus is shown. */
export function noteDevice(device: 'keyboard' | 'mouse', isOnLabel = false): void {
  wasMovedByMouse ||= isOnLabel
  lastUsed = device
  if (device === 'keyboard' && announced) markFocus(announced, true)
}

function fireFocus(target: Element, type: string, relatedTarget: Element | null): void {
  const bubbles = type === 'focusin' || type === 'focusout'
  target.dispatchEvent(new FocusEvent(type, { bubbles, composed: true, view: window, relatedTarget }))
}

function announceBlur(previous: Element, next: Element | null): void {
  // While `blur` is heard, nothing has focus yet.
  const stepsBack = next !== null && isFocusable(next)
  if (stepsBack) next.blur()
  fireFocus(previous, 'blur', next)
  fireFocus(previous, 'focusout', focusedElement() ? null : next)
  if (stepsBack && !focusedElement()) next.focus({ preventScroll: true })
}

function setFrameFocused(isFocused: boolean, isNative: boolean): void {
  if (isFrameFocused === isFocused) return
  isFrameFocused = isFocused
  // Of a window's own two events, Chrome withholds only `focus`.
  if (isFocused && !isNative) dispatchEvent(new FocusEvent('focus'))
  if (isFocused && window !== top) framesTold = sendToParent({ type: 'focusMoved' })
}

export function hasFocusMoved(): boolean {
  return focusedElement() !== announced
}

export function syncFocus(focusVisible?: boolean): void {
  const next = focusedElement()
  const previous = announced
  if (next === previous) return
  const isNative = document.hasFocus()
  announced = null

  if (isFrame(previous)) framesTold = sendToChild(previous, { type: 'focusMoved' })
  else if (previous?.isConnected && !isNative) {
    markFocus(null)
    announceBlur(previous, isFrame(next) ? null : next)
    // A listener moved focus elsewhere, which has been announced in turn.
    if (announced || focusedElement() !== next) return syncFocus()
  }

  announced = next
  if (next) setFrameFocused(true, isNative)
  markFocus(next, focusVisible)
  if (isNative) return
  if (isFrame(previous) && !isFrame(next)) dispatchEvent(new FocusEvent('focus'))
  if (!next || isFrame(next)) return
  const from = previous?.isConnected && !isFrame(previous) ? previous : null
  fireFocus(next, 'focus', from)
  if (announced === next) fireFocus(next, 'focusin', from)
}

/** Chrome blurs a focused element just before it is removed, but tells only a window that has OS focus. */
export function blurForRemoval(): void {
  const element = announced
  if (!element || element !== focusedElement() || isFrame(element) || document.hasFocus() || !isFocusable(element))
    return
  element.blur()
  syncFocus()
}

/** Chrome has announced a move of focus itself. */
export function noteNativeFocus({ target, type }: Event): void {
  noteFocusCall(target as Element, type === 'focus')
  announced = focusedElement()
  if (announced) isFrameFocused = true
  markFocus(announced)
}

/** The parent says that focus has gone elsewhere. */
export function loseFrameFocus(): void {
  const element = focusedElement()
  if (element && isFocusable(element)) element.blur()
  isBodyFocused = false
  syncFocus()
  setFrameFocused(false, false)
}

/** Resolves once the frames around this one know where focus is. */
export async function focusSettled(): Promise<void> {
  await framesTold
}

/** Gives focus to the element, or to the document itself. */
export function moveFocus(element: Element | null, by: 'keyboard' | 'mouse' | 'script' = 'script'): void {
  if (element && isFocusable(element)) {
    if (by !== 'script') wasMovedByMouse = by === 'mouse'
    element.focus({ preventScroll: by === 'mouse', focusVisible: by === 'script' ? undefined : isShown(element) })
    noteFocusCall(element, true)
  } else {
    const previous = focusedElement()
    // Without user activation this only makes the frame the focused one in its page. The window stays where it is.
    if (window !== top && !isFrameFocused && !navigator.userActivation.isActive) window.focus()
    if (previous && isFocusable(previous)) previous.blur()
    isBodyFocused = false
  }
  syncFocus()
  setFrameFocused(true, document.hasFocus())
}
