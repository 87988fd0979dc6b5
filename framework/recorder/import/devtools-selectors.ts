import { namesPassword } from '../../core/secrets/names.ts'
import { escapeRegex } from '../../shared/escape-regex.ts'
/** Chooses among the selectors that DevTools keeps for an element. Each is a chain, from the outside in. */
import type { Query, QueryStep } from '../../shared/query.ts'
import { toLocatorPattern, type TextPattern } from '../../shared/text-pattern.ts'
import { splitVolatile } from '../../shared/tree/volatile.ts'

export interface Selected {
  query: Query
  /** The element's tag or role, if a selector shows it. */
  kind: string | undefined
  isPassword: boolean
}

const ROLE_OF_TAG: Record<string, string> = { a: 'link', button: 'button', select: 'combobox', textarea: 'textbox' }
/** Chrome's own names, of which ARIA has no equivalent. */
const NO_ROLE = /^(?:generic|none|image|[A-Z]\w*)$/
const PREFIX = /^(?:aria|text|xpath|pierce)\//

function parseAria(selector: string): { name: string; role: string | undefined } {
  const role = /\[role=["'](\w+)["']\]/.exec(selector)?.[1]
  const name = /\[name=["'](.*?)["']\]/.exec(selector)?.[1] ?? selector.slice(5).replace(/\[role=.*?\]/, '')
  return { name: name.trim(), role: role && !NO_ROLE.test(role) ? role : undefined }
}

function tagIn(chains: string[][]): string | undefined {
  for (const last of chains.map((chain) => chain.at(-1) ?? '')) {
    const pattern = last.startsWith('xpath/') ? /\/([a-z]+)(?:\[[^\]]*\])?$/ : /(?:^|[ >/])([a-z]+)(?:[#.:[][^ >]*)?$/
    const tag = /^(?:aria|text)\//.test(last) ? undefined : pattern.exec(last)?.[1]
    if (tag) return tag
  }
  return undefined
}

function hasGeneratedPart(selector: string): boolean {
  const names = selector.match(/[#.](?:[\w-]|\\.)+|@id="[^"]*"/g) ?? []
  return names.some((name) => /\\|\d/.test(name) || splitVolatile(name).length > 1)
}

function cssSteps(chain: string[]): Query {
  return chain.map((part): QueryStep => {
    const selector = part.startsWith('xpath/') ? `xpath=${part.slice(6)}` : part.replace(/^pierce\//, '')
    const id = /^\[data-testid=(["'])([^"'\\]*)\1\]$/.exec(selector)?.[2]
    if (id === undefined) return { by: 'selector', selector }
    return { by: 'testId', attribute: 'data-testid', pattern: toLocatorPattern(id, true) }
  })
}

/** Chrome's name for an element has its `text-transform` applied, and a locator's has not. */
function namePattern(name: string, text = ''): TextPattern {
  if (name.toLowerCase() === text.toLowerCase()) return toLocatorPattern(text, true)
  const isRecased = !name.includes(text) && name.toLowerCase().includes(text.toLowerCase())
  const isShouted = /\p{Lu}{2}/u.test(name) && name === name.toUpperCase()
  return isRecased || isShouted ? { regex: `^${escapeRegex(name)}$`, flags: 'i' } : toLocatorPattern(name, true)
}

/** With `isField`, the step has changed the element's value. */
export function selectElement(chains: string[][], isField: boolean): Selected | undefined {
  const startingWith = (prefix: string): string[] | undefined => chains.find(([first]) => first?.startsWith(prefix))
  const aria = (startingWith('aria/') ?? []).map(parseAria).filter(({ name, role }) => name || role)
  const [target, tag, text] = [aria.at(-1), tagIn(chains), startingWith('text/')?.at(-1)?.slice(5).trim()]
  const role = target?.role ?? (tag && Object.hasOwn(ROLE_OF_TAG, tag) ? ROLE_OF_TAG[tag] : undefined)
  const plain = chains.filter((chain) => chain.length > 0 && chain.every((part) => !/^(?:aria|text)\//.test(part)))
  const lasting = plain.find((chain) => !chain.some((part) => PREFIX.test(part) || hasGeneratedPart(part)))
  const byTestId = plain.map(cssSteps).find((query) => query.every((step) => step.by === 'testId'))

  function choose(): Query | undefined {
    const name = target?.name ? namePattern(target.name, text) : undefined
    const roleStep = (part: (typeof aria)[0]): QueryStep => ({
      by: 'role',
      role: part.role ?? role!,
      ...(part.name && { name: namePattern(part.name, text) }),
    })
    // An outer part with a name and no role cannot be said, and the inner one is not unique without it.
    const isSayable = aria.slice(0, -1).every((part) => part.role)
    if (isSayable && role && (name || target?.role)) return aria.map(roleStep)
    if (byTestId) return byTestId
    const outer = aria.slice(0, -1).map(roleStep)
    const labelled: Query | undefined = name && [{ by: 'label', pattern: name }]
    // The name may have come from either.
    if (labelled && isField && aria.length === 1)
      return [...labelled, { by: 'or', query: [{ by: 'placeholder', pattern: name! }] }]
    // For a field, DevTools takes the value as its text.
    if (text && !isField && tag !== 'input')
      return [
        {
          by: 'text',
          pattern: name && text.toLowerCase() === target?.name.toLowerCase() ? name : toLocatorPattern(text),
        },
      ]
    if (lasting) return cssSteps(lasting)
    if (labelled && isSayable)
      return [
        ...outer,
        ...labelled,
        { by: 'or', query: [...outer, { by: 'text', pattern: name! }] },
        { by: 'nth', index: -1 },
      ]
    const fallback = plain.find((chain) => !chain.some(hasGeneratedPart)) ?? plain[0]
    return fallback && cssSteps(fallback)
  }

  const query = choose()
  const isPassword = chains.some((chain) => !chain[0]?.startsWith('text/') && namesPassword(chain.at(-1) ?? ''))
  return query && { query, kind: tag ?? target?.role, isPassword }
}
