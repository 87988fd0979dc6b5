import type { Params } from '../../framework/protocol/commands/index.ts'
import { boxToBox } from '../../framework/tree/matrix.ts'
import { boxInTopFrame, fromTop, type Route } from './frame-routing.ts'
import type { OwnedTab } from './owned-tab.ts'

/** Any box would do to learn how the frame's viewport lies in the top one's. */
const SAMPLE = { x: 0, y: 0, width: 1024, height: 1024 }

/** The parameters of a scene command, with what its frame needs to speak in the top frame's coordinates. */
export async function located<P extends Params<'scene.read' | 'scene.check' | 'scene.aim'>>(
  params: P,
  own: Route,
  tab: OwnedTab,
): Promise<P> {
  const route = await fromTop(tab, own)
  if (route.outer.length === 0) return params
  return { ...params, ask: { ...params.ask, toTop: boxToBox(SAMPLE, await boxInTopFrame(route, SAMPLE)) } }
}
