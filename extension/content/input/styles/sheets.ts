/** Rewrites the page's rules for `:hover` and its kin, in place, so that they match marked elements too. */
import { MARK_PREFIX, namesState, type State, withMarks } from '../../../shared/state-marks.ts'
import { builtin } from '../../dom/builtin.ts'
import { askWorker } from '../surroundings.ts'
import { subjectsOf } from './selectors.ts'

const subjects = new Map<State, Set<string>>()
const seenRules = new WeakSet<CSSRule>()
/** How many rules each sheet had when it was last read, and the last of them. */
const seenSheets = new WeakMap<CSSStyleSheet, { length: number; last: CSSRule | undefined }>()
const foreignSheets = new WeakSet<CSSStyleSheet>()
const copies = new Set<Promise<void>>()

/** Whether any rule read so far could depend on this element being in this state. */
export function isStyledBy(element: Element, state: State): boolean {
  const known = subjects.get(state)
  if (!known) return false
  const classes = [...element.classList].map((name) => `.${CSS.escape(name)}`)
  // Without a doctype, case does not count in classes and ids.
  return ['*', builtin(element, 'localName'), `#${CSS.escape(builtin(element, 'id'))}`, ...classes].some((name) =>
    known.has(name.toLowerCase()),
  )
}

function rewriteRule(rule: CSSStyleRule): void {
  const selector = rule.selectorText
  if (!namesState(selector)) return
  const parent = rule.parentRule instanceof CSSStyleRule ? rule.parentRule.selectorText : ''
  // Tailwind nests `&:hover` in the rule of one class.
  const resolved = /^\.(\\.|[\w-])+$/.test(parent) ? selector.replace(/^&/, () => parent) : selector
  for (const [state, subject] of subjectsOf(resolved)) {
    subjects.set(state, (subjects.get(state) ?? new Set<string>()).add(subject))
  }
  if (!selector.includes(MARK_PREFIX)) rule.selectorText = withMarks(selector)
}

function rewriteRules(rules: CSSRuleList): void {
  for (const rule of rules) {
    if (seenRules.has(rule)) continue
    seenRules.add(rule)
    if (rule instanceof CSSImportRule && rule.styleSheet) rewriteSheet(rule.styleSheet)
    if (rule instanceof CSSStyleRule) rewriteRule(rule)
    if (rule instanceof CSSStyleRule || rule instanceof CSSGroupingRule) rewriteRules(rule.cssRules)
  }
}

function onlyStateRules(parent: CSSStyleSheet | CSSGroupingRule): string {
  for (let index = parent.cssRules.length - 1; index >= 0; index--) {
    const rule = parent.cssRules[index]
    if (!rule?.cssText.includes(MARK_PREFIX)) parent.deleteRule(index)
    else if (rule instanceof CSSConditionRule || rule instanceof CSSLayerBlockRule) onlyStateRules(rule)
  }
  return [...parent.cssRules].map((rule) => rule.cssText).join('\n')
}

/** A sheet from another origin cannot be read or changed, so its state rules are added a second time. */
async function copyForeignSheet(url: string, media: string): Promise<void> {
  const copy = new CSSStyleSheet()
  copy.replaceSync(await askWorker('fetchStyles', url))
  rewriteRules(copy.cssRules)
  const css = onlyStateRules(copy).replace(/url\("([^"#][^"]*)"\)/g, (whole, path: string) =>
    URL.canParse(path, url) ? `url("${new URL(path, url).href}")` : whole,
  )
  if (css) await askWorker('insertStyles', { css: media ? `@media ${media} {${css}}` : css, origin: 'AUTHOR' })
}

function readableRules(sheet: CSSStyleSheet): CSSRuleList | undefined {
  if (foreignSheets.has(sheet)) return undefined
  try {
    return sheet.cssRules
  } catch {
    foreignSheets.add(sheet)
    if (!sheet.href || sheet.disabled) return undefined
    const copy = copyForeignSheet(sheet.href, sheet.media.mediaText).finally(() => copies.delete(copy))
    copies.add(copy)
    return undefined
  }
}

function rewriteSheet(sheet: CSSStyleSheet): void {
  const rules = readableRules(sheet)
  if (!rules) return
  const now = { length: rules.length, last: rules[rules.length - 1] }
  const before = seenSheets.get(sheet)
  if (before?.length === now.length && before.last === now.last) return
  seenSheets.set(sheet, now)
  rewriteRules(rules)
}

/** Cheap when nothing has changed. */
export function rewriteSheets(root: Document | ShadowRoot): void {
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) rewriteSheet(sheet)
}

/** Whether there were sheets from other origins to wait for. */
export async function foreignSheetsCopied(): Promise<boolean> {
  return copies.size > 0 && (await Promise.allSettled(copies)).length > 0
}
