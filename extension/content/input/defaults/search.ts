import { fire, fireInput } from '../dispatch/fire.ts'

export async function fireSearch(field: HTMLInputElement): Promise<void> {
  await fire(field, new Event('search', { bubbles: true }))
}

/** Escape empties a search field. */
export async function clearSearch(field: HTMLInputElement): Promise<boolean> {
  if (!field.value || field.readOnly) return false
  field.value = ''
  await fireInput(field)
  await fireSearch(field)
  return true
}
