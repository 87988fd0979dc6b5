/** A password such as `test` or `submit` is also a word of HTML and JavaScript, which an archive has to keep. */
import { isSecretName } from './names.ts'

/** Whether an ordinary word at this place in a text may be the secret that is spelt like it. */
export type WordPlaces = (text: string, start: number, end: number) => boolean

/** Whole, or as far as the text goes. */
const ATTRIBUTE = /([\w:@.-]+)=("[^"]*"?|'[^']*'?|\S*)/g
/** Their values are the page's structure, or its code. */
const STRUCTURAL = /^(?:type|class|id|name|for|role|rel|method|autocomplete|style|data-testid|on\w+)$/i

export function isQuoted(text: string, start: number, end: number): boolean {
  return end - start === text.length || (/["'`]/.test(text.charAt(start - 1)) && text[end] === text[start - 1])
}

export function isLongNumber(text: string, start: number, end: number): boolean {
  return /^\d{6,}$/.test(text.slice(start, end))
}

export function isDataInBundle(text: string, start: number, end: number): boolean {
  const isLiteral = isQuoted(text, start, end) || /^\d+$/.test(text.slice(start, end))
  const name = isLiteral && /([\w$-]+)["']? ?[:=] ?["'`]?$/.exec(text.slice(Math.max(0, start - 40), start))?.[1]
  return isLongNumber(text, start, end) || isSecretName(name || '')
}

export function isDataInScript(text: string, start: number, end: number): boolean {
  return isQuoted(text, start, end) || isDataInBundle(text, start, end)
}

export function isDataInMarkup(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 500), start)
  const tag = /<\/?(?![!?])[^<>]*$/.exec(before)?.[0]
  if (tag === undefined || isLongNumber(text, start, end)) return true
  const [, attribute, value] =
    [...tag.matchAll(ATTRIBUTE)].find((match) => match.index + match[0].length === tag.length) ?? []
  return value !== undefined && !STRUCTURAL.test(attribute ?? '')
}
