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
export function blankOut(
  text: string,
  spans: Span[],
  { keepLines = false, marker = (_secret: string): string => REDACTED } = {},
): string {
  if (spans.length === 0) return text
  const runs: Span[] = []
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (text.slice(Math.max(0, end - REDACTED.length), start + REDACTED.length).includes(REDACTED)) continue
    const last = runs.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else runs.push([start, end])
  }
  const parts = runs.map(([start, end], index) => {
    const secret = text.slice(start, end)
    return (
      text.slice(runs[index - 1]?.[1] ?? 0, start) + marker(secret) + (keepLines ? secret.replace(/[^\n]/g, '') : '')
    )
  })
  return parts.join('') + text.slice(runs.at(-1)?.[1])
}
