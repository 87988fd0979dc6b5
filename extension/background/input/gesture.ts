/** One gesture may pass through several frames. What it did in any of them belongs to its one answer. */
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

const elsewhere = new WeakMap<OwnedTab, Promise<ActionResult>[]>()

export function addToGesture(tab: OwnedTab, outcome: Promise<ActionResult>): void {
  // A failure is reported by the gesture, if there is one.
  void Promise.allSettled([outcome])
  elsewhere.get(tab)?.push(outcome)
}

export async function asGesture<T extends ActionResult>(tab: OwnedTab, play: () => Promise<T>): Promise<T> {
  const outcomes: Promise<ActionResult>[] = []
  elsewhere.set(tab, outcomes)
  try {
    const actionResult = await play()
    return (await Promise.all(outcomes)).some(({ secret }) => secret) ? { ...actionResult, secret: true } : actionResult
  } finally {
    elsewhere.delete(tab)
  }
}
