import type { TextField } from '../controls.ts'
import { fireChange } from '../dispatch/fire.ts'
import { hiding } from '../dispatch/intercept.ts'
import { focusedElement } from '../focus/focus.ts'

/**
 * Whether the field was edited since its last `change`. Chrome keeps that itself and settles it when focus leaves, so
 * focus leaves and comes back unseen. Leaving for good then fires no second `change`.
 */
export function takePendingChange(field: TextField): boolean {
  if (focusedElement() !== field) return false
  const leaveAndReturn = (): void => {
    field.blur()
    field.focus({ preventScroll: true })
  }
  return hiding(field, () => true, leaveAndReturn).some((event) => event.type === 'change')
}

export async function commit(field: TextField): Promise<void> {
  if (takePendingChange(field)) await fireChange(field)
}
