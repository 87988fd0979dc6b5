/** One gesture may pass through several frames. What it did in any of them belongs to its one answer. */
import type { Acted } from '../../../framework/protocol/commands/frame.ts'
import type { OwnedTab } from '../owned-tab.ts'

const elsewhere = new WeakMap<OwnedTab, Promise<Acted>[]>()

export function addToGesture(tab: OwnedTab, outcome: Promise<Acted>): void {
  // A failure is reported by the gesture, if there is one.
  void Promise.allSettled([outcome])
  elsewhere.get(tab)?.push(outcome)
}

export async function asGesture<T extends Acted>(tab: OwnedTab, play: () => Promise<T>): Promise<T> {
  const outcomes: Promise<Acted>[] = []
  elsewhere.set(tab, outcomes)
  try {
    const acted = await play()
    return (await Promise.all(outcomes)).some(({ secret }) => secret) ? { ...acted, secret: true } : acted
  } finally {
    elsewhere.delete(tab)
  }
}
