/** Where the text of the styles does not say how an element looks, its computed values are copied. */

const PSEUDO_ELEMENT = /::(?:before|after|marker|placeholder|backdrop)/g
const NOT_DRAWN = /^(?:transition|animation|offset$|computedOffset$|easing$|composite$)/

/**
 * A shorthand with `var()` beside one of its longhands is written out as longhands with no value:
 * https://github.com/w3c/csswg-drafts/issues/2515
 */
export function losesValues(css: string): boolean {
  return /(?:^|[ {])[a-z][a-z-]*: (?: !important)?;/.test(css)
}

function lostIn(style: CSSStyleDeclaration): string[] {
  if (!losesValues(style.cssText)) return []
  return [...style].filter((name) => !name.startsWith('--') && style.getPropertyValue(name) === '')
}

function matching(root: Document | ShadowRoot, selector: string): Element[] {
  // A rule's selector may be one that only a style sheet takes.
  if (!CSS.supports(`selector(:is(${selector}))`)) return []
  const host = root instanceof ShadowRoot && selector.includes(':host') ? [root.host] : []
  return [...host, ...root.querySelectorAll(`:is(${selector})`)]
}

export class PinnedStyles {
  /** For each element, the properties by pseudo-element. The element's own are under ''. */
  readonly #properties = new Map<Element, Map<string, Set<string>>>()

  add(element: Element, properties: string[], pseudo = ''): void {
    const drawn = properties.filter((name) => !NOT_DRAWN.test(name))
    if (drawn.length === 0) return
    const own = this.#properties.get(element) ?? new Map<string, Set<string>>()
    this.#properties.set(element, own.set(pseudo, new Set([...(own.get(pseudo) ?? []), ...drawn])))
  }

  /** Computed values are right whichever rule wins, so it does no harm to take too many elements. */
  addRule(rule: CSSRule, root: Document | ShadowRoot, parent = ':root'): void {
    const selector = rule instanceof CSSStyleRule ? rule.selectorText.replaceAll('&', `:is(${parent})`) : parent
    const lost = 'style' in rule && !(rule instanceof CSSFontFaceRule) ? lostIn(rule.style as CSSStyleDeclaration) : []
    const subject = selector.replace(/(^|[\s>+~])(?=::)/g, '$1*').replace(PSEUDO_ELEMENT, '')
    for (const element of lost.length > 0 ? matching(root, subject) : [])
      for (const pseudo of ['', ...(selector.match(PSEUDO_ELEMENT) ?? [])]) this.add(element, lost, pseudo)
    if (rule instanceof CSSStyleRule || rule instanceof CSSGroupingRule)
      for (const inner of rule.cssRules) this.addRule(inner, root, selector)
  }

  /** A copy has no animation, so what one moves stays where it is now. */
  addAnimations(root: Document | ShadowRoot): void {
    for (const { effect } of root.getAnimations()) {
      if (!(effect instanceof KeyframeEffect) || !effect.target) continue
      const names = effect.getKeyframes().flatMap((frame) => Object.keys(frame))
      const dashed = (name: string): string =>
        name === 'computedOffset' || name.startsWith('--') ? name : name.replace(/[A-Z]/g, '-$&').toLowerCase()
      this.add(effect.target, names.map(dashed), effect.pseudoElement ?? '')
    }
  }

  /** Declarations by pseudo-element. */
  of(element: Element): Record<string, string> | undefined {
    if (element.hasAttribute('style') && losesValues(element.getAttribute('style')!))
      this.add(element, lostIn((element as HTMLElement).style))
    const own = this.#properties.get(element)
    if (!own) return undefined
    const entries = [...own].map(([pseudo, names]) => {
      const style = getComputedStyle(element, pseudo)
      return [pseudo, [...names].map((name) => `${name}: ${style.getPropertyValue(name)} !important`).join('; ')]
    })
    return Object.fromEntries(entries) as Record<string, string>
  }
}
