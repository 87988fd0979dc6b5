/** What the recorder's experiments read of a page. */
import type { FieldState, Inspections, ShownText } from '../../../framework/shared/protocol/inspections.ts'
import { isSecretField } from '../dom/element-text.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { enteredTexts, isValueField } from '../locators/entered-texts.ts'
import { locatorFor, locatorOfResult } from '../locators/locator-for.ts'
import { elementOf, refOf } from '../locators/refs.ts'
import { resolve } from '../locators/resolve.ts'
import { shownTexts } from '../locators/shown-texts.ts'

const KINDS: [ShownText['kind'], string][] = [
  [
    'notice',
    '[role=status], [role=alert], [role=log], output, [class*=toast], [class*=notification], [class*=flash], [class*=snackbar]',
  ],
  ['frame', 'nav, footer, body > header, [role=navigation], [role=contentinfo], [role=banner], [role=menubar]'],
  ['heading', 'h1, h2, h3, h4, [role=heading]'],
  ['control', 'button, label, th, summary, [role=button], [role=menu], [role=tab], [role=listbox]'],
]

function stateOf(field: Element): FieldState | undefined {
  const name = field.getAttribute('name') ?? field.id
  if (field instanceof HTMLSelectElement) {
    // A page that moves options between two lists selects them only when it posts them.
    const options = field.multiple && field.selectedOptions.length === 0 ? field.options : field.selectedOptions
    return { name, values: [...options].map(({ value }) => value) }
  }
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || isSecretField(field)) return
  const isOff = field instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(field.type) && !field.checked
  return { name, values: isOff ? [] : [field.value], type: field.type }
}

/** Of what fields and editors hold, it gives only `typed`. */
export function shown(_root: Element, { typed }: Inspections['shown'][0]): Inspections['shown'][1] {
  return {
    texts: [
      ...shownTexts().map(({ element, ...text }) => ({
        ...text,
        key: refOf(element),
        kind: KINDS.find(([, selector]) => element.closest(selector))?.[0],
      })),
      ...enteredTexts(typed).map(({ element, ...text }) => ({
        ...text,
        key: refOf(element),
        kind: isValueField(element) ? ('field' as const) : ('editor' as const),
      })),
    ],
    fields: Object.fromEntries(
      [...descendants(document)].flatMap((element) => {
        const state = stateOf(element)
        return state ? [[refOf(element), state]] : []
      }),
    ),
  }
}

export function locateResult(_root: Element, { key, ...rest }: Inspections['result'][0]): Inspections['result'][1] {
  const element = elementOf(key)
  if (element && isValueField(element)) {
    const query = locatorFor(element, rest)
    return query.some(({ by }) => by === 'nth') ? null : { query, byText: false }
  }
  return (element && locatorOfResult(element, rest.text, rest.whole, rest)) ?? null
}

export function findEach(_root: Element, { queries }: Inspections['findEach'][0]): Inspections['findEach'][1] {
  return queries.map((query) => {
    const [element, ...others] = resolve(query)
    return element && others.length === 0 ? { key: refOf(element), visible: element.checkVisibility() } : null
  })
}
