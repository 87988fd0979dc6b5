import { editContextOf, editingHostOf, isFrame } from '../controls.ts'
import { childrenOf, pathOf } from '../flat-tree.ts'
import { isFocusable } from './focus.ts'

const BY_NATURE =
  'a[href], a[*|href], area[href], button, input:not([type=hidden]), select, textarea, iframe, frame, ' +
  'audio[controls], video[controls], details > summary:first-of-type'

function hasTabIndex(element: Element): boolean {
  return /^\s*[-+]?\d/.test(element.getAttribute('tabindex') ?? '')
}

function isFocusableByNature(element: Element): boolean {
  if (editingHostOf(element) === element || editContextOf(element)) return true
  // A link in editable text is text.
  return element.matches(BY_NATURE) && !(element.localName === 'a' && editingHostOf(element))
}

function isAvailable(element: Element): boolean {
  if (element.matches(':disabled:not(fieldset)')) return false
  if (element.localName !== 'area' && !element.checkVisibility({ visibilityProperty: true })) return false
  return !pathOf(element).some((ancestor) => ancestor.hasAttribute('inert'))
}

/** The element that takes focus when the mouse is pressed on `target`. */
export function focusTargetOfPress(target: Element): Element | undefined {
  return pathOf(target).find(
    (element) =>
      element.shadowRoot?.delegatesFocus ||
      ((hasTabIndex(element) || isFocusableByNature(element) || element.matches('dialog')) && isAvailable(element)),
  )
}

function isScroller(element: Element): boolean {
  if (element === document.documentElement || element === document.body) return false
  const overflowsX = element.scrollWidth > element.clientWidth
  const overflowsY = element.scrollHeight > element.clientHeight
  if (!overflowsX && !overflowsY) return false
  const { overflowX, overflowY } = getComputedStyle(element)
  return (overflowsX && /auto|scroll/.test(overflowX)) || (overflowsY && /auto|scroll/.test(overflowY))
}

function holdsTabStop(element: Element): boolean {
  return childrenOf(element).some((child) => isTabStop(child) || holdsTabStop(child))
}

export function tabIndexOf(element: Element): number {
  return hasTabIndex(element) && isFocusable(element) ? element.tabIndex : 0
}

export function isTabStop(element: Element): boolean {
  if (tabIndexOf(element) < 0 || element.shadowRoot?.delegatesFocus) return false
  if (hasTabIndex(element) || isFocusableByNature(element) || isFrame(element)) return isAvailable(element)
  // A scroller is a stop when the keyboard could not scroll it otherwise.
  return isScroller(element) && isAvailable(element) && !holdsTabStop(element)
}
