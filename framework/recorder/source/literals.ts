import { REDACTED } from '../../core/secrets/redactor.ts'
import { escapeRegex } from '../../shared/escape-regex.ts'
/** Text from a page, written so that it stays text in a spec. */
import { quote } from '../../shared/text-pattern.ts'
import { generalise, type VolatileOptions } from '../../shared/tree/volatile.ts'

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** `{ a: 1 }` from fields that are source already. Those that are undefined are left out. */
export function objectSource(fields: Record<string, string | number | undefined>): string | undefined {
  const parts = Object.entries(fields).flatMap(([key, value]) => {
    const name = key === '__proto__' ? `[${quote(key)}]` : /^[A-Za-z_$][\w$]*$/.test(key) ? key : quote(key)
    return value === undefined ? [] : [name === value ? name : `${name}: ${value}`]
  })
  return parts.length > 0 ? `{ ${parts.join(', ')} }` : undefined
}

export function callSource(callee: string, ...args: (string | undefined)[]): string {
  return `${callee}(${args.filter((arg) => arg !== undefined).join(', ')})`
}

export function listSource(texts: string[]): string {
  return `[${texts.map(quote).join(', ')}]`
}

/** A template literal that holds `text`. With more than one line, they are indented for a test's body. */
export function templateSource(text: string): string {
  const lines = text
    .split('\n')
    .map((line) =>
      line
        .replace(/[\\`]|\$\{/g, '\\$&')
        .replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
    )
  return lines.length === 1 ? `\`${lines[0]}\`` : `\`\n${lines.map((line) => `    ${line}\n`).join('')}  \``
}

export function commentSource(text: string): string {
  return `// ${text.replace(UNPRINTABLE, ' ').trim()}`
}

/** Like `generalise`, and anything may stand where a secret has been removed. */
export function lasting(text: string, options?: VolatileOptions): string | { regex: string } {
  if (!text.includes(REDACTED)) return generalise(text, options)
  const asRegex = (part: string): string => {
    const general = generalise(part, options)
    return typeof general === 'string' ? escapeRegex(general) : general.regex
  }
  return { regex: text.split(REDACTED).map(asRegex).join('.+') }
}

/** A string literal, or a regular expression if part of the text will be different next time. */
export function textSource(text: string, options?: VolatileOptions): string {
  const general = lasting(text, options)
  return typeof general === 'string' ? quote(general) : `/${general.regex}/`
}
