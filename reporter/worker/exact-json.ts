/** JSON whose numbers come out as they went in: parsing rounds 1234567890123456789, and drops the last digit of 4.50. */
import { parseJson } from '../../framework/shared/json.ts'

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g
/** A character for private use, which marks a string as the text of a number. */
const MARK = '\uf8fe'
const MARKED = new RegExp(`"${MARK}(-?\\d[\\d.eE+-]*)"|${MARK}`, 'g')

/** Undefined if `text` is not JSON. */
export function parseExactly(text: string): unknown {
  if (parseJson(text) === undefined) return undefined
  const isKept = (token: string): boolean => token.startsWith('"') || String(Number(token)) === token
  return parseJson(text.replace(STRING_OR_NUMBER, (token) => (isKept(token) ? token : `"${MARK}${token}"`)))
}

export function writeExactly(value: unknown, indent = 0): string {
  const hideBytes = (_key: string, item: unknown): unknown =>
    (item as { type?: unknown } | null)?.type === 'Buffer' ? '[binary]' : item
  return JSON.stringify(value, hideBytes, indent).replace(MARKED, '$1')
}
