/** A string or a RegExp to look for, in a form that survives JSON. */
export type TextPattern =
  | {
      text: string
      /** Whether `text` is the whole of the value, or may be any part of it. */
      whole: boolean
      ignoreCase: boolean
      /** Compare white space as it is. Otherwise runs of it, no-break spaces included, count as one space. */
      raw?: boolean
    }
  | { regex: string; flags: string; raw?: boolean }

export function normalizeSpace(text: string): string {
  return text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
}

export function toTextPattern(
  value: string | RegExp,
  { whole, ignoreCase, raw }: { whole: boolean; ignoreCase?: boolean; raw?: boolean },
): TextPattern {
  if (typeof value === 'string') return { text: value, whole, ignoreCase: ignoreCase ?? false, ...(raw && { raw }) }
  // A global or sticky RegExp remembers where it stopped, which would make a retry answer differently.
  const flags = value.flags.replace(ignoreCase === undefined ? /[gy]/g : /[giy]/g, '')
  return { regex: value.source, flags: ignoreCase ? `${flags}i` : flags, ...(raw && { raw }) }
}

/** What a locator means by a string: any part in any case, or with `exact` the whole in its own case. */
export function toLocatorPattern(value: string | RegExp, exact = false): TextPattern {
  return toTextPattern(value, { whole: exact, ignoreCase: typeof value === 'string' ? !exact : undefined })
}

export function matchesText(value: string, pattern: TextPattern): boolean {
  if ('regex' in pattern) {
    const regex = new RegExp(pattern.regex, pattern.flags)
    return regex.test(value) || (!pattern.raw && regex.test(normalizeSpace(value)))
  }
  const prepare = (text: string): string => {
    const spaced = pattern.raw ? text : normalizeSpace(text)
    return pattern.ignoreCase ? spaced.toLowerCase() : spaced
  }
  return pattern.whole ? prepare(value) === prepare(pattern.text) : prepare(value).includes(prepare(pattern.text))
}

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\', "'": "\\'" }

/** A JavaScript string literal that holds exactly `text`, on one line and with no control character. */
export function quote(text: string): string {
  const escaped = text.replace(
    /[\\'\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (char) => ESCAPES[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  return `'${escaped}'`
}

/** The pattern as a spec would write it. */
export function describePattern(pattern: TextPattern): string {
  return 'regex' in pattern ? `/${pattern.regex}/${pattern.flags}` : quote(pattern.text)
}
