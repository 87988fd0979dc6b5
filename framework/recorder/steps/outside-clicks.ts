import type { RecordedEvent } from '../../shared/protocol/recording.ts'
import { textChanges } from './recorded-texts.ts'
import { eventsOf, frameOf, type SpecStep } from './step.ts'

/** A menu may have been opened this many steps before it is closed. */
const OPENED_WITHIN = 5

/** Marks each click on empty space that has closed what a step before it opened. Where it lands is then of no account. */
export function markOutsideClicks(steps: SpecStep[], events: RecordedEvent[]): void {
  if (!steps.some(({ action }) => 'blank' in action && action.blank)) return
  const changes = textChanges(events, steps)
  for (const [index, step] of steps.entries()) {
    const { action } = step
    if (action.do !== 'click' || !action.blank || action.modifiers) continue
    const opened = changes
      .slice(Math.max(1, index - OPENED_WITHIN), index)
      .flatMap((it) => it.flatMap(({ added }) => [...added.keys()]))
    const isElsewhere = eventsOf(step, 'navigation').some(
      ({ url }) =>
        steps
          .slice(0, index)
          .flatMap((it) => eventsOf(it, 'navigation'))
          .at(-1)?.url !== url,
    )
    step.closes = !isElsewhere && changes[index]!.some(({ removed }) => opened.some((id) => removed.has(id)))
    const { beside } = action.blank
    if (step.closes && beside)
      Object.assign(step, {
        action: { do: 'click' },
        query: [...frameOf(step.query ?? []), ...beside],
        alternatives: undefined,
      })
  }
}
