import type { sceneCommands } from '../../../framework/shared/protocol/commands/scene.ts'
import type { ContentHandlers } from '../commands/step.ts'
import { aimInScene } from './aim.ts'
import { checkScene } from './check.ts'
import { readScene } from './read.ts'

export const sceneHandlers: ContentHandlers<keyof typeof sceneCommands> = {
  'scene.aim': aimInScene,
  'scene.check': checkScene,
  'scene.read': readScene,
}
