export const REDACTED = '[redacted]'

/** A stretch of text: its first index, and the one after its last. */
export type Span = [start: number, end: number]

/** Where `pattern` matches: its group named `secret` if it has one, or else the whole match. It needs the flags `dg`. */
export function spansOf(text: string, pattern: RegExp, accept?: (match: RegExpExecArray) => boolean): Span[] {
  const spans: Span[] = []
  for (const match of text.matchAll(pattern)) {
    const span = match.indices?.groups?.secret ?? match.indices?.[0]
    if (span && span[1] > span[0] && (!accept || accept(match))) spans.push([span[0], span[1]])
  }
  return spans
}

/** Puts one marker in the place of each run of spans that overlap or touch. Markers already there stay whole. */
export function blankOut(text: string, spans: Span[], { keepLines = false } = {}): string {
  if (spans.length === 0) return text
  const parts: string[] = []
  let done = -1
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (text.slice(Math.max(0, end - REDACTED.length), start + REDACTED.length).includes(REDACTED)) continue
    if (start > done) parts.push(text.slice(Math.max(done, 0), start), REDACTED)
    if (keepLines) parts.push(text.slice(Math.max(start, done), end).replace(/[^\n]/g, ''))
    done = Math.max(done, end)
  }
  return parts.join('') + text.slice(Math.max(done, 0))
}
