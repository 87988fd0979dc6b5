/** How deep JSON from outside may be nested. Schemas and writers recurse, and the stack holds a few times this. */
export const MAX_NESTING = 500

export function isTooDeep(value: unknown, left: number = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false
  return left === 0 || Object.values(value).some((inner) => isTooDeep(inner, left - 1))
}
