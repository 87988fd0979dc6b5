/** Styles are taken from the CSSOM, which also has the rules that scripts inserted. */
import type { SnapshotSheet } from '../../../framework/shared/protocol/commands/snapshot.ts'
import { MARK_PREFIX, namesState, withMarks } from '../../shared/state-marks.ts'
import { losesValues, type PinnedStyles } from './pinned-styles.ts'

/** As a screenshot draws it. In the first layer, it gives way to any rule of the page, like that of the browser. */
const FOCUS_RING = `@layer { [${MARK_PREFIX}focus-visible]:not(html, body) { outline: solid 2px -webkit-focus-ring-color; outline-offset: -1px } }`

function rulesOf(sheet: CSSStyleSheet): CSSRule[] | undefined {
  try {
    return [...sheet.cssRules]
  } catch {
    return undefined
  }
}

function conditionsOf({ layerName, supportsText }: CSSImportRule): string[] {
  return [
    ...(supportsText ? [`@supports (${supportsText})`] : []),
    ...(layerName === null ? [] : [`@layer ${layerName}`]),
  ]
}

/** The sheet in parts, with each that it imports in its place: the order of layers hangs on that. */
function copySheet(sheet: CSSStyleSheet, outer: string[], pin: (rule: CSSRule) => void): SnapshotSheet[] {
  if (sheet.disabled) return []
  const { mediaText } = sheet.media
  const own = { url: sheet.href ?? document.baseURI, within: mediaText ? [...outer, `@media ${mediaText}`] : outer }
  const rules = rulesOf(sheet)
  if (!rules) return [own]
  const parts: SnapshotSheet[] = []
  let texts: string[] = []
  for (const rule of rules) {
    if (rule instanceof CSSImportRule) {
      if (texts.length > 0) parts.push({ ...own, css: texts.join('\n') })
      if (rule.styleSheet) parts.push(...copySheet(rule.styleSheet, [...own.within, ...conditionsOf(rule)], pin))
      texts = []
      continue
    }
    const { cssText } = rule
    // A copy has neither the focus nor the pointer, so marks stand for them.
    texts.push(namesState(cssText) && !cssText.includes(MARK_PREFIX) ? withMarks(cssText) : cssText)
    if (losesValues(cssText)) pin(rule)
  }
  return [...parts, { ...own, css: texts.join('\n') }]
}

export function copySheets(root: Document | ShadowRoot, pinned: PinnedStyles): SnapshotSheet[] {
  const sheets = [...root.styleSheets, ...root.adoptedStyleSheets]
  const copies = sheets.flatMap((sheet) => copySheet(sheet, [], (rule) => pinned.addRule(rule, root)))
  return [{ css: FOCUS_RING, url: document.baseURI }, ...copies]
}
