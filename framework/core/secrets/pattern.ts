import { escapeRegex } from '../../shared/escape-regex.ts'
import { MIN_RANDOM } from '../../shared/random-strings.ts'
import { redactor } from './redactor.ts'

/** As narrow as it can be while it tells nothing of the secret, and fits the next one of its kind. */
function wildcardFor(secret: string): string {
  if (/\s/.test(secret)) return '.+'
  if (/^\d+$/.test(secret)) return '\\d+'
  return secret.length >= MIN_RANDOM ? `\\S{${MIN_RANDOM},}` : '\\S+'
}

/** The source of a RegExp that fits all of `text`, with a wildcard for each secret. Undefined if there is none. */
export function patternWithoutSecrets(text: string): string | undefined {
  const merged: [start: number, end: number][] = []
  for (const [start, end] of redactor.spans(text).sort(([a], [b]) => a - b)) {
    const last = merged.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else merged.push([start, end])
  }
  if (merged.length === 0) return undefined
  const parts = merged.map(
    ([start, end], i) => escapeRegex(text.slice(merged[i - 1]?.[1] ?? 0, start)) + wildcardFor(text.slice(start, end)),
  )
  return `^${parts.join('')}${escapeRegex(text.slice(merged.at(-1)![1]))}$`
}
