/**
 * ivya works out the role of every element, and the name of each that has the right one. Most can be ruled out for far
 * less. Only what cannot match is left out here: the verdict on the rest is still ivya's.
 */
import { builtin } from '../dom/builtin.ts'
import { labelsOf } from './labels.ts'
import { styleOf } from './still-page.ts'

/** The only tags that can have each of the common roles without a `role` attribute. */
const TAGS = new Map(
  Object.entries({
    button: ['button', 'input'],
    cell: ['td', 'th'],
    checkbox: ['input'],
    combobox: ['input', 'select'],
    dialog: ['dialog'],
    heading: ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'],
    link: ['a', 'area'],
    listitem: ['li'],
    menuitem: [],
    option: ['option'],
    radio: ['input'],
    row: ['tr'],
    status: ['output'],
    tab: [],
    textbox: ['input', 'textarea'],
  } as Record<string, string[]>),
)

/** Tags that give a name nothing but the text in them. */
const PLAIN = new Set('a b button div em h1 h2 h3 h4 h5 h6 i li p path small span strong svg td th use'.split(' '))
const OTHER_SOURCES = '[aria-label], [aria-labelledby], [aria-owns], [title], svg a'

/** Adds the element and all in it to `parts`. Gives whether their text is the only source of its name. */
function collectPlain(element: Element, parts: Element[]): boolean {
  if (!PLAIN.has(element.localName) || element.matches(OTHER_SOURCES) || element.shadowRoot) return false
  // A control inside gives its value.
  if ((parts.length > 0 && element.hasAttribute('role')) || labelsOf(element).length > 0) return false
  parts.push(element)
  for (let child = element.firstElementChild; child; child = child.nextElementSibling)
    if (!collectPlain(child, parts)) return false
  return true
}

function generatesText(element: Element): boolean {
  return styleOf(element, '::before').content !== 'none' || styleOf(element, '::after').content !== 'none'
}

function squeezed(text: string): string {
  return text.replace(/[\s\u200b\u00ad]/g, '').toUpperCase()
}

function holdsInOrder(text: string, letters: string): boolean {
  let at = -1
  for (const letter of letters) if ((at = text.indexOf(letter, at + 1)) < 0) return false
  return true
}

/** Tells the elements that certainly do not have the name. */
function misnamed(name: string | RegExp | undefined, exact: boolean): (element: Element) => boolean {
  if (typeof name !== 'string') return () => false
  const wanted = squeezed(name)
  return (element) => {
    const parts: Element[] = []
    if (!wanted || !collectPlain(element, parts)) return false
    const text = squeezed(element.textContent)
    // Generated text only adds to a name, and finding out about it is the dearest part.
    if (exact && parts.length === 1 && !wanted.includes(text)) return true
    // Any part may be hidden, and so be missing from the name.
    return !holdsInOrder(text, wanted) && !parts.some(generatesText)
  }
}

/** A stand-in for `root`, to search for a role in. Shadow trees are searched whole. */
export function narrowed(
  root: Element | Document,
  role: string,
  name: string | RegExp | undefined,
  exact: boolean,
): Node {
  const tags = TAGS.get(role.toLowerCase())
  const isMisnamed = misnamed(name, exact)
  const mayMatch = (element: Element): boolean =>
    (!tags || tags.includes(builtin(element, 'localName').toLowerCase()) || element.hasAttribute('role')) &&
    !isMisnamed(element)
  const all = root.querySelectorAll('*')
  const candidates: Element[] = []
  for (let i = 0, { length } = all; i < length; i++) {
    const element = all[i]!
    if (element.shadowRoot || mayMatch(element)) candidates.push(element)
  }
  return { shadowRoot: (root as Element).shadowRoot, querySelectorAll: () => candidates } as unknown as Node
}
