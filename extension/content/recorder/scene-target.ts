import type { Point } from '../../../framework/tree/node.ts'
import type { Aimed } from './take.ts'

export function sceneTarget(_aimed: Aimed, _point: Point): Aimed | undefined {
  return undefined
}
