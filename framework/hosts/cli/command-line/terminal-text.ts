/** Controls other than tab and line feed, and the marks that reorder or break a line. */
const OBEYED = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069\u2028\u2029]/gu

/** Spells out whatever a terminal would obey. In JSON text, the result means the same as before. */
export function inert(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(OBEYED, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

export function jsonText(value: unknown): string {
  return inert(JSON.stringify(value ?? null))
}
