import type { pictureFrameCommands } from '../../../framework/shared/protocol/commands/picture.ts'
import { moved } from '../../../framework/shared/tree/box.ts'
import type { ContentHandlers } from '../commands/step.ts'
import { boxOf, clipOf, intersect } from '../dom/geometry.ts'
import { resolve } from '../locators/resolve.ts'
import { hushFocus } from './focus.ts'
import { loaded } from './loading.ts'
import { painted } from './painted.ts'
import { render } from './render.ts'
import { reveal, revealFrame } from './reveal.ts'
import { shownTexts } from './secrets.ts'
import { stage, unstage } from './stage.ts'

export const pictureHandlers: ContentHandlers<keyof typeof pictureFrameCommands> = {
  'picture.stage': ({ staging }) => (staging ? stage(staging) : unstage()),
  'picture.hush': ({ on }) => hushFocus(on),
  'picture.reveal': reveal,
  'picture.revealFrame': revealFrame,
  'picture.loaded': ({ strict }, step) => loaded(strict, step),
  'picture.painted': ({ frames }) => painted(frames),
  'picture.texts': shownTexts,
  'picture.render': render,
  'picture.boxes': ({ clip, clipped }, step) =>
    resolve(step.query).map((element) => {
      const whole = boxOf(element.getBoundingClientRect())
      const box = clip ? moved(clip, whole.x, whole.y) : whole
      return clipped ? intersect(box, clipOf(element)) : box
    }),
}
