import type { Action } from '../../../framework/shared/protocol/actions.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentStep } from '../commands/step.ts'
import { viewportRatio } from '../dom/geometry.ts'
import { withOne } from '../locators/locate.ts'
import { startUp } from '../waiting/start-up.ts'
import { afterCheck, beforeCheck } from './check.ts'
import { dispatch } from './dispatch.ts'
import { drop, setFiles } from './files.ts'
import { perform } from './perform.ts'
import { point } from './point.ts'
import { lacksBox } from './readiness.ts'
import { select } from './select.ts'
import { blur, fill, focus, selectText } from './text.ts'

async function scrollIntoView(step: ContentStep): Promise<ActionResult> {
  const element = await withOne(step, (found) => lacksBox(found) ?? found)
  return perform(step, {}, () => {
    // The iframe itself may be out of view, which cannot be seen from inside.
    const block = viewportRatio(element) < 1 ? 'center' : 'nearest'
    element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' })
  })
}

export async function act(action: Action, step: ContentStep): Promise<ActionResult> {
  await startUp(step)
  switch (action.do) {
    case 'point':
      return point(action, step)
    case 'beforeCheck':
      return beforeCheck(action, step)
    case 'afterCheck':
      return afterCheck(action, step)
    case 'focus':
      return focus(action, step)
    case 'blur':
      return blur(step)
    case 'fill':
      return fill(action, step)
    case 'selectText':
      return selectText(action, step)
    case 'select':
      return select(action, step)
    case 'setFiles':
      return setFiles(action, step)
    case 'drop':
      return drop(action, step)
    case 'dispatch':
      return dispatch(action, step)
    case 'scrollIntoView':
      return scrollIntoView(step)
  }
}
