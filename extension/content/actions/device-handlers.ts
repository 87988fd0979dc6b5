/** The commands that bring input with no element to aim at. */
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { inputContentCommands } from '../../../framework/shared/protocol/commands/input.ts'
import type { ContentHandlers } from '../commands/step.ts'
import { isSecretField } from '../dom/element-text.ts'
import { focusedElement, focusSettled } from '../input/focus/focus.ts'
import { onFrameMessage, play } from '../input/play.ts'
import { endRealInput, expectRealInput } from '../input/real-input.ts'
import { chooseFiles } from './files.ts'
import { isLeaving, watchNavigation } from './navigation-watch.ts'
import { perform } from './perform.ts'

let beforeReal: ActionResult = {}

function aboutFocus(): ActionResult {
  const focused = focusedElement()
  return { secret: focused !== null && isSecretField(focused) }
}

export const deviceHandlers: ContentHandlers<keyof typeof inputContentCommands> = {
  'input.play': ({ events }, step) => perform(step, aboutFocus(), () => play(events)),
  'input.frameMessage': async ({ message }, step) => {
    if (message.type === 'play') return perform(step, aboutFocus(), () => onFrameMessage(message))
    // This may come in the middle of this frame's own action, whose watch has to go on.
    await onFrameMessage(message)
    return {}
  },
  'input.expectReal': ({ isPointer, fromSystem }) => {
    beforeReal = aboutFocus()
    watchNavigation()
    expectRealInput(isPointer, fromSystem)
  },
  'input.afterReal': async () => {
    await focusSettled()
    return { ...beforeReal, navigating: await isLeaving(), dragging: endRealInput() }
  },
  'input.chooseFiles': ({ chooser, files }, step) => chooseFiles(chooser, files, step),
}
