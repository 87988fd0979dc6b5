import { selectorSteps } from '../../../core/locators/selector-steps.ts'
import { isRef } from '../../../driver/tab/refs.ts'
import { TARGET, type Target } from '../../../driver/tab/target.ts'
/** How the command line names an element: `e5`, `button:Order`, `text:Sold out`, or a selector. */
import { Locator } from '../../../fixtures/page/locator.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { QueryStep, TextSource } from '../../../shared/query.ts'
import { toLocatorPattern } from '../../../shared/text-pattern.ts'
import type { TargetFrame } from './choose-tab.ts'

const ROLES = new Set(
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox
  complementary contentinfo definition dialog document feed figure form grid gridcell group heading img link list listbox
  listitem log main marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation note option
  paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider
  spinbutton status switch tab table tablist tabpanel term textbox timer toolbar tooltip tree treegrid treeitem`.split(
    /\s+/,
  ),
)
const SOURCES: Record<string, TextSource> = { text: 'text', label: 'label', placeholder: 'placeholder', alt: 'altText' }
/** These roles are tags too, so `button:disabled` is CSS. */
const TAGS =
  /^(?:article|blockquote|button|caption|code|dialog|figure|form|img|main|menu|meter|option|search|table|text|label)$/
const PSEUDO_CLASS =
  /^(?:[a-z-]+\(|(?:(?:first|last|only)-(?:child|of-type)|disabled|enabled|checked|focus(?:-\w+)?|hover|visible|empty|modal|open|(?:in)?valid)(?:$|[ :.[>,]))/

export interface Naming {
  kind: string
  name: string
}

/** `button:Order` and `button:"Order"` as their two parts. */
export function splitNaming(text: string): Naming | undefined {
  const [, kind, name = ''] = /^([a-zA-Z]+):(.*)$/s.exec(text) ?? []
  return kind ? { kind, name: name.trim().replace(/^"(.*)"$/s, '$1') } : undefined
}

function stepFor({ kind, name }: Naming, exact: boolean): QueryStep {
  const pattern = toLocatorPattern(name, exact)
  const by = Object.hasOwn(SOURCES, kind) ? SOURCES[kind] : undefined
  return by ? { by, pattern } : { by: 'role', role: kind, name: name ? pattern : undefined }
}

/** `undefined` for a selector. */
export function pageNaming(text: string): Naming | undefined {
  const naming = splitNaming(text)
  if (!naming || !(ROLES.has(naming.kind) || Object.hasOwn(SOURCES, naming.kind))) return undefined
  return TAGS.test(naming.kind) && PSEUDO_CLASS.test(text.slice(naming.kind.length + 1)) ? undefined : naming
}

/** The ref in `e5`, `ref=e5` or `[ref=e5]`. */
export function refIn(text: string): string | undefined {
  const bare = text.replace(/^\[?(?:aria-)?ref=|\]$/g, '')
  return isRef(bare) ? bare : undefined
}

/** A whole name wins over a part of one, so that `button:Order` is not ambiguous beside "Order again". */
export async function targetOf({ page, root }: TargetFrame, text: string): Promise<Target> {
  if (!text.trim()) throw new RidealongError('Usage', 'the target is empty', 'Give a ref, role:name or a CSS selector.')
  const ref = refIn(text)
  if (ref) return page[TARGET].extend({ by: 'ref', ref })
  const naming = pageNaming(text)
  if (!naming) return root.extend(...selectorSteps(text, undefined))
  const whole = root.extend(stepFor(naming, true))
  return (await new Locator(whole).count()) > 0 ? whole : root.extend(stepFor(naming, false))
}
