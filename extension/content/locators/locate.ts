import type { ErrorCode } from '../../../framework/shared/errors.ts'
import type { ContentStep } from '../commands/step.ts'
import { waitFor } from '../waiting/wait.ts'
import { explainMany, explainMissing } from './explain.ts'
import { elementOf } from './refs.ts'
import { resolve } from './resolve.ts'

/** Why an element cannot be used yet. The lines are only worked out if that is still so at the deadline. */
export class NotYet {
  constructor(
    readonly code: ErrorCode,
    readonly explain: () => string,
    /** The step does not wait for it to change. */
    readonly isFinal = false,
  ) {}
}

/** The step's one element, if it is there now. */
export function findOne(step: ContentStep): Element | undefined {
  const elements = resolve(step.query)
  if (elements.length > 1) throw step.failure('AmbiguousLocator', explainMany(elements))
  return elements[0]
}

/** Waits until the step's one element is there and `use` has no objection to it. */
export async function withOne<T>(
  step: ContentStep,
  use: (element: Element) => T | NotYet | Promise<T | NotYet>,
): Promise<T> {
  const missing = new NotYet('ElementNotFound', () => explainMissing(step.query))
  let obstacle = missing
  const outcome = await waitFor(step, async () => {
    const element = findOne(step)
    // An element that has gone is not waited for: whatever takes its place is another.
    if (!element && step.query.some((it) => it.by === 'ref' && !elementOf(it.key ?? it.ref)))
      throw step.failure('StaleRef', explainMissing(step.query))
    const value = element ? await use(element) : missing
    if (!(value instanceof NotYet)) return { value }
    if (value.isFinal) throw step.failure(value.code, value.explain())
    obstacle = value
    return undefined
  })
  if (outcome) return outcome.value
  throw step.timedOut(obstacle.code, obstacle.explain())
}

export function waitForOne(step: ContentStep): Promise<Element> {
  return withOne(step, (element) => element)
}
