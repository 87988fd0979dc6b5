/** Tells what lies over a page from the page itself, whose header or whole frame may be fixed too. */
import type { Overlay } from '../../../framework/shared/protocol/inspections.ts'
import { areaOf, centreOf, intersect } from '../dom/geometry.ts'
import { composedContains } from '../dom/shadow-roots.ts'
import { targetAt } from '../input/flat-tree.ts'
import { nameOf, roleOf } from '../locators/locator-candidates.ts'
import { isControl, labelOf } from './controls.ts'
import { asksConsent, intentOf, type Intent } from './overlay-words.ts'
import { clip, isDrawn, isReadableFrame, shownChildren, shownElements, shownText } from './shown.ts'

export interface FoundOverlay extends Overlay {
  element: Element
  frame?: Element
  doubtful?: boolean
}

const CONSENT_NAMES = /cookie|consent|gdpr|cmp\b|onetrust|didomi|usercentrics|sp_message|truste/i
const OVERLAY_NAMES = /modal|pop-?up|overlay|lightbox|interstitial|newsletter|promo|banner|backdrop/i
const PAGE_PARTS = ['main', 'navigation', 'banner']
const MAX_BANNER_TEXT = 1500

function namesOf(element: Element): string {
  return ['id', 'class', 'aria-label', 'title'].map((name) => element.getAttribute(name) ?? '').join(' ')
}

/** A link to another page, such as the privacy policy, is no answer. */
function staysHere(control: Element): boolean {
  const href = control instanceof HTMLAnchorElement ? control.getAttribute('href') : null
  return !href || /^(?:#|javascript:)/.test(href) || roleOf(control) === 'button'
}

/** The controls that answer the overlay, each with what it means. */
export function answersIn(overlay: Element, isConsent: boolean): { control: Element; intent: Intent }[] {
  return shownElements(overlay).flatMap((control) => {
    // A bare `<a>` or `<span class="close">` has no role, and often no cursor either.
    const isCloser = /(?:^|[\s_-])(?:close|dismiss)(?:$|[\s_-]|button|btn)/i.test(namesOf(control))
    if (control === overlay || !(isControl(control) || isCloser || control.localName === 'a')) return []
    if (!isDrawn(control) || control.matches(':disabled, [aria-disabled=true], [type=checkbox], [type=radio]'))
      return []
    if (['checkbox', 'switch', 'tab'].includes(roleOf(control) ?? '')) return []
    const label = labelOf(control)
    const intent = label ? intentOf(label, isConsent) : isCloser ? 'close' : undefined
    return intent && (staysHere(control) || (intent === 'decline' && isConsent)) ? [{ control, intent }] : []
  })
}

function inViewport(element: Element): ReturnType<typeof intersect> {
  return intersect(element.getBoundingClientRect(), { x: 0, y: 0, width: innerWidth, height: innerHeight })
}

function fillsViewport(element: Element): boolean {
  return areaOf(inViewport(element)) > 0.8 * innerWidth * innerHeight
}

function isBackdrop(element: Element): boolean {
  const { backgroundColor, backdropFilter, opacity } = getComputedStyle(element)
  const isVeil = /[,/] 0\.\d+\)$/.test(backgroundColor) || backdropFilter !== 'none' || Number(opacity) < 1
  return isVeil && fillsViewport(element)
}

/** Whether something else, and not just the page's background, is under its middle. */
function liesOverContent(element: Element): boolean {
  const { x, y } = centreOf(inViewport(element))
  if (!composedContains(element, targetAt(x, y))) return false
  const stack = document.elementsFromPoint(x, y)
  return stack.some((under) => !composedContains(element, under) && !composedContains(under, element))
}

function isDialog(element: Element): boolean {
  return (roleOf(element) ?? '').endsWith('dialog') || element.ariaModal === 'true'
}

export function titleOf(element: Element): string {
  const heading = shownElements(element).find((inner) => roleOf(inner) === 'heading')
  return clip(nameOf(element) || shownText(heading ?? element), 60)
}

export function isConsentRequest(element: Element): boolean {
  const text = `${nameOf(element)} ${shownText(element)}`
  const isNamedSo = CONSENT_NAMES.test(namesOf(element)) && /cookie|track|priva|daten|donn[ée]es/i.test(text)
  return isNamedSo || asksConsent(text)
}

function judge(element: Element): Omit<FoundOverlay, 'element' | 'name'> | undefined {
  const { position, pointerEvents } = getComputedStyle(element)
  const dialog = isDialog(element)
  const isLifted =
    position === 'fixed' ||
    (position === 'absolute' && (fillsViewport(element) || OVERLAY_NAMES.test(namesOf(element))))
  if (!dialog && !isLifted && position !== 'sticky' && !CONSENT_NAMES.test(namesOf(element))) return undefined
  if (
    areaOf(inViewport(element)) < 100 ||
    !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
  )
    return undefined

  const inner = shownElements(element)
  // A wrapper leaves the judgement to the dialog in it, and an app's fixed frame to whatever is in that.
  if (
    !dialog &&
    (pointerEvents === 'none' || inner.some((it) => roleOf(it) === 'main' || (isDialog(it) && isDrawn(it))))
  )
    return undefined
  const text = shownText(element)
  const frame = text.length < 40 ? inner.find(isReadableFrame) : undefined
  const isShort = dialog || text.length < MAX_BANNER_TEXT || CONSENT_NAMES.test(namesOf(element))
  if (isShort && isConsentRequest(element) && answersIn(element, true).length > 0) return { kind: 'consent' }
  if (dialog) return { kind: 'dialog', frame }
  if (!isLifted || inner.some((it) => PAGE_PARTS.includes(roleOf(it) ?? '') && !isBackdrop(element))) return undefined

  if (isBackdrop(element) && (text || frame)) return { kind: 'dialog', frame }
  if (frame) return { kind: 'banner', frame, doubtful: !CONSENT_NAMES.test(namesOf(element)) }
  if (!isShort || !(OVERLAY_NAMES.test(namesOf(element)) || liesOverContent(element))) return undefined
  if (answersIn(element, false).length === 0 && !(text && fillsViewport(element) && liesOverContent(element)))
    return undefined
  return { kind: fillsViewport(element) ? 'dialog' : 'banner' }
}

/** Those that can be reached come first, since they cover the others. */
export function findOverlays(root: Element): FoundOverlay[] {
  const found: FoundOverlay[] = []
  function visit(element: Element, inOverlay: boolean): void {
    // A dialog that another has opened may be inside it.
    const verdict = !inOverlay || isDialog(element) ? judge(element) : undefined
    if (verdict) found.push({ ...verdict, element, name: titleOf(element) })
    for (const child of shownChildren(element)) if (child instanceof Element) visit(child, inOverlay || !!verdict)
  }
  for (const child of shownChildren(root)) if (child instanceof Element) visit(child, false)

  const isCovered = ({ element }: FoundOverlay): number => {
    const { x, y } = centreOf(inViewport(element))
    return Number(!composedContains(element, targetAt(x, y)))
  }
  return found.reverse().sort((a, b) => isCovered(a) - isCovered(b))
}
