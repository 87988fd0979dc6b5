/** Where ivya differs from Chrome and Playwright. `scripts/patch-ivya.ts` puts these in the place of its own. */

interface PseudoStyle {
  content: string
  display: string
  visibility: string
}

const STRING = /"((?:[^"\\]|\\.)*)"/g
/** Strings alone, or those after a slash: the alternative for people who cannot see the rest. */
const SPOKEN = /(?:^|\s\/\s)((?:"(?:[^"\\]|\\.)*"\s*)+)$/

/** What a `::before` or an `::after` adds to a name or a tree. */
export function generatedText(style: PseudoStyle | undefined): string {
  if (!style?.content.endsWith('"') || style.display === 'none' || style.visibility === 'hidden') return ''
  const text = [...(SPOKEN.exec(style.content)?.[1] ?? '').matchAll(STRING)]
    .map(([, part = '']) => part.replace(/\\a ?/g, ' ').replace(/\\(.)/g, '$1'))
    .join('')
  return style.display === 'inline' || !text ? text : ` ${text} `
}

function holdsData(cell: Element | null): boolean {
  return cell?.localName === 'td' && (cell.firstElementChild !== null || cell.textContent.trim() !== '')
}

/** With no `scope`, a header beside data heads its row, and any other its column. */
function headerRole(header: Element): string | null {
  const scope = /^(col|row)(?:group)?$/i.exec(header.getAttribute('scope') ?? '')?.[1]?.toLowerCase()
  if (scope) return scope === 'row' ? 'rowheader' : 'columnheader'
  const neighbours = [header.previousElementSibling, header.nextElementSibling]
  if (neighbours.every((cell) => cell === null) && header.closest('table')?.rows.length === 1) return null
  return neighbours.some(holdsData) ? 'rowheader' : 'columnheader'
}

export const IMPLICIT_ROLES: Record<string, (element: Element) => string | null> = {
  SEARCH: () => 'search',
  TH: headerRole,
}

export function explicitRole(element: Element, valid: string[]): string | null {
  const written = element.getAttribute('role')?.toLowerCase().split(/\s+/)
  return written?.find((role) => valid.includes(role)) ?? null
}

/** `aria-disabled` counts on any ancestor, whatever its role, and the nearest decides. */
export function inheritsDisabled(element: Element, hasRoleForIt: () => boolean): boolean {
  if (element.localName === 'option' && element.closest('optgroup[disabled]')) return true
  for (let inner: Element | undefined = element; inner; inner = (inner.getRootNode() as Partial<ShadowRoot>).host) {
    const nearest = inner.closest('[aria-disabled=true i], [aria-disabled=false i]')
    if (nearest) return nearest.matches('[aria-disabled=true i]') && hasRoleForIt()
  }
  return false
}

export function patchedName(element: Element, name: string): string {
  if (element instanceof HTMLOptionElement && name === element.text) return element.label
  if (element instanceof HTMLOptGroupElement) return name || element.label
  if (name || !(element instanceof HTMLInputElement)) return name
  return element.type === 'file' ? 'Choose File' : element.type === 'number' ? element.placeholder : ''
}
