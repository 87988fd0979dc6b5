import type { ActionOf } from '../../../framework/shared/protocol/actions.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import { aimedAt } from '../../../framework/shared/protocol/device-events.ts'
import type { ContentStep } from '../commands/step.ts'
import { hasLeft } from '../input/mouse/landing.ts'
import { play } from '../input/play.ts'
import { NotYet, withOne } from '../locators/locate.ts'
import { perform } from './perform.ts'
import { aimAt, lacksState, obstacleAt } from './readiness.ts'

export async function point({ aim, events }: ActionOf<'point'>, step: ContentStep): Promise<ActionResult> {
  let hovers = 0
  const point = await withOne(step, async (element) => {
    const aimed = await aimAt(element, aim)
    if (aimed instanceof NotYet) return aimed
    await play(aimedAt(events.slice(0, 1), aimed))
    if (aim.force) return aimed
    // A hover may rightly cover its element or chase it off. If the element has moved, it is followed once.
    if (aim.evenIfDisabled) return (hovers++ === 0 && hasLeft(element, aimed) && obstacleAt(element, aimed)) || aimed
    // The hover itself may have moved, covered or replaced the element.
    return lacksState(element, ['visible', 'enabled']) ?? obstacleAt(element, aimed) ?? aimed
  })
  return perform(step, { point }, () => play(aimedAt(events.slice(1), point)))
}
