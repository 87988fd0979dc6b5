import type { ContentStep } from '../commands/step.ts'
import { nextChange } from './wait.ts'

/** A document that is streamed, or whose script never comes, can be used all the same. */
const PATIENCE_MS = 2000
const LOOK_MS = 10

let patienceLeft = PATIENCE_MS

function hasStarted(): boolean {
  if (document.readyState === 'complete') return true
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  return timing?.domContentLoadedEventEnd !== 0
}

/**
 * Resolves once the document's `DOMContentLoaded` is over. Many apps add their listeners only then, and a step comes
 * sooner than a person could. It leaves the step half of its time.
 */
export async function startUp(step: ContentStep): Promise<void> {
  const start = Date.now()
  const end = start + Math.min(patienceLeft, (step.deadline - start) / 2)
  while (!hasStarted() && Date.now() < end) await nextChange(LOOK_MS)
  patienceLeft -= Date.now() - start
}
