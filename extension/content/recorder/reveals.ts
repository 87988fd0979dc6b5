/** Notices the controls that show only because the pointer is over something, for which a spec has to hover first. */
import { listen } from '../../shared/lasting-listeners.ts'
import { composedContains, composedParent, deepElementAt, OWN_UI } from '../dom/shadow-roots.ts'
import { closest, controlAround } from './targets.ts'

const CONTROLS = 'a[href], button, input, select, [role], [tabindex], [onclick]'
const MAX_CONTROLS = 5000
/** A menu opens this soon after the pointer comes. */
const DELAY_MS = 700
/** What appears this soon after a press is that press's doing. */
const AFTER_PRESS_MS = 400

function* styleRules(rules: CSSRuleList): Generator<CSSStyleRule> {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) yield rule
    else if (rule instanceof CSSGroupingRule) yield* styleRules(rule.cssRules)
  }
}

/** For an element that was under the pointer from its start, so that it was never seen to appear. */
function triggerByStyle(element: Element): Element | undefined {
  // The rules of a sheet from another origin cannot be read.
  const readable = [...document.styleSheets].filter(({ href }) => !href || href.startsWith(`${location.origin}/`))
  try {
    for (const { selectorText, style } of readable.flatMap((sheet) => [...styleRules(sheet.cssRules)])) {
      const shows = (style.display !== '' && style.display !== 'none') || style.visibility === 'visible'
      if (!shows || !selectorText.includes(':hover') || !element.closest(selectorText)) continue
      for (const [, hovered = ''] of selectorText.matchAll(/([^,()]+?:hover)[ >]/g)) {
        const trigger = element.parentElement?.closest(hovered)
        if (trigger) return trigger
      }
    }
  } catch (error) {
    // A sheet was redirected to another origin, or a part of a selector is none on its own.
    if (!(error instanceof DOMException)) throw error
  }
  return undefined
}

export class Reveals {
  readonly #triggers = new WeakMap<Element, Element>()
  readonly #openers = new WeakSet<Element>()
  readonly #mutated = new Map<Node, number>()
  /** What a script has added since the pointer came to where it is, or to where its button went down. */
  #added = new WeakSet<Node>()
  #shown: Set<Element> | undefined
  #hovered: { element: Element; since: number } | undefined
  #pressedAt = 0

  constructor(signal: AbortSignal) {
    const options = { capture: true, signal }
    const pressed = (): void => {
      this.scan()
      this.#pressedAt = Date.now()
      this.#hovered = undefined
    }
    for (const type of ['pointerdown', 'pointerup', 'keydown'] as const) listen(window, type, pressed, options)
    const over = ({ isTrusted, clientX, clientY, buttons }: PointerEvent): void => {
      const element = isTrusted && buttons === 0 ? deepElementAt(clientX, clientY) : null
      if (!element || element.hasAttribute(OWN_UI)) return
      // The styles for the new place apply already, and the page's handlers for it have not run yet.
      this.scan(element)
      this.#hovered = { element, since: Date.now() }
      this.#added = new WeakSet()
    }
    listen(window, 'pointerover', over, options)
    this.scan()
  }

  mutated(records: MutationRecord[]): void {
    const now = Date.now()
    for (const { type, target, addedNodes } of records) {
      for (const node of addedNodes) this.#added.add(node)
      for (const node of type === 'attributes' ? [target] : addedNodes)
        if (!this.#mutated.has(node)) this.#mutated.set(node, now)
    }
  }

  /** When a script made or changed the control, or something around it, if that was since the last scan. */
  #mutatedAt(control: Element): number | undefined {
    const changed = closest(control, (outer) => this.#mutated.has(outer))
    return changed && this.#mutated.get(changed)
  }

  /** Whether the script that has shown `control` did so in answer to the pointer's last move. */
  #openedBy(control: Element, at: number): Element | undefined {
    const hovered = this.#hovered
    if (!hovered || at < hovered.since || at - hovered.since > DELAY_MS) return undefined
    const trigger = controlAround(hovered.element)
    const around = composedParent(trigger)
    const isBeside = around !== null && !around.matches('html, body, main') && composedContains(around, control)
    // A library puts its menus at the end of the body.
    const isItsOwn = isBeside || control.closest('[role=menu]') !== null
    return trigger.matches('[aria-haspopup], [aria-expanded]') || (isItsOwn && at - this.#pressedAt > AFTER_PRESS_MS)
      ? trigger
      : undefined
  }

  scan(entered?: Element): void {
    const controls = document.querySelectorAll(CONTROLS)
    const candidates = controls.length > MAX_CONTROLS ? [] : [...controls]
    const shown = new Set(candidates.filter((control) => control.checkVisibility({ visibilityProperty: true })))
    for (const control of this.#shown ? shown : []) {
      if (this.#shown!.has(control)) continue
      const at = this.#mutatedAt(control)
      const trigger = at === undefined ? (entered ?? this.#hovered?.element) : this.#openedBy(control, at)
      if (trigger && !composedContains(control, trigger) && !trigger.matches('html, body'))
        this.#triggers.set(control, trigger)
      else this.#triggers.delete(control)
      if (trigger) this.#openers.add(trigger)
    }
    this.#shown = shown
    this.#mutated.clear()
  }

  opensOnHover(element: Element): boolean {
    return this.#openers.has(element)
  }

  /** As a tooltip has. */
  cameWithPointer(element: Element): boolean {
    return closest(element, (outer) => this.#added.has(outer)) !== undefined
  }

  has(element: Element): boolean {
    return this.#triggers.has(element)
  }

  /** What has to be hovered for the element to show. */
  triggerOf(element: Element): Element | undefined {
    const trigger = this.#triggers.get(element)
    return trigger?.isConnected ? controlAround(trigger) : triggerByStyle(element)
  }
}
