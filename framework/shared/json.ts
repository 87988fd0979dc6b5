/** How deep JSON from outside may be nested. Schemas and writers recurse, and the stack holds a few times this. */
export const MAX_NESTING = 500

export function isTooDeep(value: unknown, left: number = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false
  return left === 0 || Object.values(value).some((inner) => isTooDeep(inner, left - 1))
}

/** The value of a JSON text, or `undefined`. The parser's own error would quote the text, which may hold a secret. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** As `tryJson`, for JSON from outside: what is nested too deep to compare counts as plain text. */
export function parseJson(text: string): unknown {
  const value = tryJson(text)
  return isTooDeep(value) ? undefined : value
}
