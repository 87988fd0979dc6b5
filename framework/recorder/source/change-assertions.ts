/** What rules make of the changes that a step has caused in the tree and on a canvas. */
import type { Query } from '../../shared/query.ts'
import { toLocatorPattern } from '../../shared/text-pattern.ts'
import type { Attribution } from '../steps/effects.ts'
import { eventsOf, frameOf, type Assertion, type SpecStep } from '../steps/step.ts'
import { lasting } from './literals.ts'
import { treeAssertions } from './tree-assertions.ts'

export interface ChangeContext {
  typed: readonly string[]
  /** The step has another assertion. */
  proven: boolean
  /** The trees that the steps before have asserted. This adds to it. */
  said: Set<string>
  /** The step has led to another URL. */
  moves: boolean
}

/** What gives way to something new goes without saying, except for a dialog or a row. */
function isNotable([first]: Query): boolean {
  return first?.by === 'role' && /dialog$|^row$|^listitem$/.test(first.role)
}

export function changeAssertions(
  step: SpecStep,
  { effects, restless, doubtful }: Attribution,
  { typed, proven, said, moves }: ChangeContext,
): Assertion[] {
  const closed = new Set(eventsOf(step, 'closed').map((event) => event.tab))
  const root = step.root === 'app' ? step.root : undefined
  const assertions: Assertion[] = []
  for (const { change, drawn = [], frame = [], tab = 0, document = '' } of effects.get(step)!.changes) {
    if (closed.has(tab)) continue
    const whole: Query = frame.length > 0 ? [{ by: 'selector', selector: 'body' }] : []
    const at = (query: Query): Query => [...frame, ...(query.length > 0 ? query : whole)]
    const isOwn = tab === step.tab && frame.length === frameOf(step.query ?? []).length
    const isOnlySign =
      isOwn &&
      drawn.length === 0 &&
      !change.gone &&
      !step.after.some(({ type }) => type === 'download' || type === 'popup')
    const isRestless = (place: string): boolean => restless.has(document + place)
    const isDoubtful = (place: string): boolean => doubtful.has(document + place)
    const shown = change.tree ? treeAssertions(change.tree, { typed, isRestless, isDoubtful, proven, isOnlySign }) : []
    for (const { area, yaml } of shown) {
      // A document does not know of a step in another, and repeats what it has said since its own last one.
      const key = JSON.stringify([document, area, yaml])
      if (isOwn || !said.has(key)) assertions.push({ root, tab, query: at(area), that: 'tree', yaml })
      said.add(key)
    }
    for (const text of drawn) {
      const general = lasting(text, { keep: typed, keepShortNumbers: true })
      const pattern = typeof general === 'string' ? toLocatorPattern(text, true) : { ...general, flags: '' }
      assertions.push({ root: 'scene', tab, query: [...frame, { by: 'text', pattern }], that: 'visible' })
    }
    const isAlone = !proven && assertions.length === 0
    const gone = moves ? undefined : change.gone?.find((query) => isAlone || isNotable(query))
    if (gone) assertions.push({ root, tab, query: at(gone), that: 'hidden' })
  }
  return assertions
}
