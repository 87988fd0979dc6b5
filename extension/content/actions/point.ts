import type { ActionOf } from '../../../framework/shared/protocol/actions.ts'
import { arrive } from '../../../framework/shared/protocol/arrive.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import { aimedAt } from '../../../framework/shared/protocol/device-events.ts'
import type { Point } from '../../../framework/shared/tree/node.ts'
import type { ContentStep } from '../commands/step.ts'
import { hasLeft } from '../input/mouse/landing.ts'
import { play } from '../input/play.ts'
import { NotYet, withOne } from '../locators/locate.ts'
import { performNow, turns } from './perform.ts'
import { aimAt, reach } from './readiness.ts'

export async function point({ aim, events }: ActionOf<'point'>, step: ContentStep): Promise<ActionResult> {
  let element: Element
  const isReached = (at: Point): boolean => !(reach(element, aim, at) instanceof NotYet)
  for (;;) {
    const point = await arrive(aim, step.deadline, {
      aim: () => withOne(step, (found) => aimAt((element = found), aim)),
      moveTo: (to) => turns.run(() => play(aimedAt(events.slice(0, 1), to))),
      isOnTarget: (at) => (aim.evenIfDisabled && !hasLeft(element, at)) || isReached(at),
      timedOut: (why) => step.timedOut('ElementNotReady', why),
    })
    // Another step may have had its turn since, and changed the page.
    const result = await turns.run(async () =>
      aim.evenIfDisabled || isReached(point)
        ? performNow(step, { point }, () => play(aimedAt(events.slice(1), point)))
        : undefined,
    )
    if (result) return result
  }
}
