/** The part of a request's body that the steps have set, as source. If a step is lost, an assertion on it fails. */
import { isSecretName } from '../../core/secrets/names.ts'
import { REDACTED, redactor } from '../../core/secrets/redactor.ts'
import { isPlainObject } from '../../features/traffic/match/subset.ts'
import type { FieldState } from '../../shared/protocol/inspections.ts'
import { quote } from '../../shared/text-pattern.ts'
import { objectSource } from '../source/literals.ts'
import { isGeneratedSegment } from '../steps/background.ts'
import { alone } from './candidates.ts'

const MAX_DEPTH = 6
const MAX_ITEMS = 3

export interface Entered {
  /** What was typed, and the names of what was chosen. */
  typed: string[]
  /** The names of what was clicked. */
  clicked: string[]
  /** The fields that are not as they were at first. */
  fields: FieldState[]
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '')
}

function leafSource(name: string, value: unknown, { typed, clicked, fields }: Entered): string | undefined {
  const field = fields.find((it) => it.name !== '' && plain(it.name) === plain(name))
  if (typeof value === 'boolean') {
    const isNamed = clicked.some((label) => plain(name).length > 2 && plain(label).includes(plain(name)))
    return field || isNamed ? String(value) : undefined
  }
  if (typeof value !== 'string' && typeof value !== 'number') return undefined
  const text = String(value)
  if (text === '' || text.includes(REDACTED) || isSecretName(name) || redactor.text(text) !== text) return undefined
  const literal = typeof value === 'string' ? quote(text) : text
  if (typed.includes(text) && (text.length > 1 || field)) return literal
  const parts = typed.flatMap((it) => it.split('\n')).map((it) => it.trim())
  const inside = [...new Set(parts.filter((it) => it.length > 3 && alone(it).test(text)))]
  if (inside.length > 0 && typeof value === 'string') {
    const isAll = inside.reduce((rest, it) => rest.replace(it, ''), text).trim() === ''
    return isAll && text.length <= 100 && !text.includes('\r')
      ? literal
      : `expect.stringContaining(${quote(inside.at(-1)!)})`
  }
  if (field?.type === 'hidden' && /^[\d,]+$/.test(text)) return String.raw`/[1-9]/`
  const isChosen =
    field !== undefined ||
    (!/^\d*$|^on$/.test(text) && fields.some(({ values, type }) => type !== 'hidden' && values.includes(text))) ||
    (text.length > 2 && clicked.some((it) => it.toLowerCase() === text.toLowerCase()))
  return isChosen && text.length <= 100 && (/^\d{1,4}$/.test(text) || !isGeneratedSegment(text)) ? literal : undefined
}

/** Inside a matcher for a list, an object is compared whole unless it is said otherwise. */
function sourceOf(name: string, value: unknown, entered: Entered, depth: number, inList: boolean): string | undefined {
  if (depth > MAX_DEPTH) return undefined
  if (Array.isArray(value)) {
    const items = value.map((item) => sourceOf(name, item, entered, depth + 1, true))
    const own = [...new Set(items.filter((it) => it !== undefined))]
    if (own.length === value.length && value.every((item) => typeof item !== 'object'))
      return own.length > 0 ? `[${own.join(', ')}]` : undefined
    return own.length > 0 ? `expect.arrayContaining([${own.slice(-MAX_ITEMS).join(', ')}])` : undefined
  }
  if (!isPlainObject(value)) {
    const source = leafSource(name, value, entered)
    return inList && source?.startsWith('/') ? `expect.stringMatching(${source})` : source
  }
  const fields = Object.entries(value).filter(([key]) => !isGeneratedSegment(key))
  const source = objectSource(
    Object.fromEntries(fields.map(([key, it]) => [key, sourceOf(key, it, entered, depth + 1, inList)])),
  )
  return source && inList ? `expect.objectContaining(${source})` : source
}

export function enteredSource(body: unknown, entered: Entered): string | undefined {
  return sourceOf('', body, entered, 0, false)
}
