import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import { boxToBox } from '../../../framework/shared/tree/matrix.ts'
import { boxInTopFrame, fromTop, type FramePath } from '../documents/frame-routing.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

/** Any box would do to learn how the frame's viewport lies in the top one's. */
const SAMPLE = { x: 0, y: 0, width: 1024, height: 1024 }

/** The parameters of a scene command, with what its frame needs to speak in the top frame's coordinates. */
export async function located<P extends Params<'scene.read' | 'scene.check' | 'scene.aim'>>(
  params: P,
  own: FramePath,
  tab: OwnedTab,
): Promise<P> {
  const path = await fromTop(tab, own)
  if (path.outer.length === 0) return params
  return { ...params, ask: { ...params.ask, toTop: boxToBox(SAMPLE, await boxInTopFrame(path, SAMPLE)) } }
}
