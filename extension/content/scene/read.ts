import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import type { ElementPart, SceneAsk, SceneReadings } from '../../../framework/shared/protocol/commands/scene.ts'
import type { DrawOperation } from '../../../framework/shared/protocol/scene.ts'
import { holdsBox, moved } from '../../../framework/shared/tree/box.ts'
import { mapBox, matrixOf, scaleOf } from '../../../framework/shared/tree/matrix.ts'
import { nodesBelow } from '../../../framework/shared/tree/resolve.ts'
import type { ContentStep } from '../commands/step.ts'
import { composedParent } from '../dom/shadow-roots.ts'
import { NotYet, waitForOne } from '../locators/locate.ts'
import { refOf } from '../locators/refs.ts'
import { callPage } from '../messaging/link.ts'
import { nextFrame, sleep } from '../waiting/clock.ts'
import { linearPart } from './canvas.ts'
import { findNodes, hasObjects, objectOf, withNode } from './find.ts'
import { toTreeNode, type SceneNode } from './node.ts'
import { readStage, type Stage } from './stage.ts'

type Readers = { [R in keyof SceneReadings]: (ask: SceneAsk, step: ContentStep) => Promise<SceneReadings[R]> }

const STEADY_MS = 100

/** The scene as it is now. Most libraries draw in the frame after they are set up, so an empty one gets that frame. */
async function stageNow(ask: SceneAsk, step: ContentStep): Promise<Stage> {
  const holder = await waitForOne(step)
  const stage = readStage(holder, ask)
  if (hasObjects(stage.root)) return stage
  await nextFrame()
  await nextFrame()
  return readStage(holder, ask)
}

function placeOf({ element, box }: SceneNode): ElementPart {
  const { x, y } = element.getBoundingClientRect()
  return { ref: refOf(element), clip: moved(box, -x, -y) }
}

/** An unreadable canvas must not pass for an empty one. */
function withContent<T>(
  ask: SceneAsk,
  step: ContentStep,
  use: (node: SceneNode, stage: Stage) => T | NotYet | Promise<T | NotYet>,
): Promise<T> {
  return withNode(ask, step, (node, stage) => (stage.doubt && !hasObjects(node) ? stage.doubt : use(node, stage)))
}

const readers: Readers = {
  async objects(ask, step) {
    const stage = await stageNow(ask, step)
    const nodes =
      ask.objects.length > 0 ? findNodes(stage, ask.objects) : nodesBelow(stage.root).filter(({ isStage }) => !isStage)
    if (nodes.length === 0 && stage.doubt) throw step.failure(stage.doubt.code, stage.doubt.explain())
    return nodes.map((node) => objectOf(node, stage))
  },
  object: (ask, step) => withNode(ask, step, objectOf),
  tree: (ask, step) => withContent(ask, step, toTreeNode),
  steadyTree: (ask, step) =>
    withContent(ask, step, async (node, stage) => {
      await sleep(STEADY_MS)
      const [later] = findNodes(readStage(stage.root.element, ask), ask.objects)
      const tree = toTreeNode(node)
      if (later && JSON.stringify(toTreeNode(later)) === JSON.stringify(tree)) return tree
      return new NotYet('ElementNotReady', () => 'Its tree keeps changing. Choose a part that is at rest.')
    }),
  place: (ask, step) =>
    withNode(ask, step, (node, { root }) => {
      if (node !== root) return placeOf(node)
      if (root.children.length === 0) return new NotYet('ElementNotFound', () => 'No canvas or drawing shows here.')
      const whole = root.children.find(({ box }) => holdsBox(box, root.box, 1))
      return whole ? placeOf(whole) : null
    }),
  places: async (ask, step) => findNodes(await stageNow(ask, step), ask.objects).map(placeOf),
  async canvases(ask, step) {
    const { canvases, toTop } = await stageNow(ask, step)
    return canvases.map((canvas) => ({ ...canvas, box: mapBox(toTop, canvas.box) }))
  },
  async drawLog(ask, step) {
    const { root, doubt } = await stageNow(ask, step)
    const log = root.children.flatMap(({ element, facts: { canvas } }) => {
      const entries =
        canvas === undefined ? [] : (callPage('scene.log', undefined, element) as DrawOperation[] | undefined)
      return entries?.map((entry) => ({ ...entry, canvas: canvas! })) ?? []
    })
    if (doubt && log.every(({ op }) => op === 'resize')) throw step.failure(doubt.code, doubt.explain())
    return log
  },
  profile: async (ask, step) => (await stageNow(ask, step)).profile,
  zoom: (ask, step) =>
    withContent(ask, step, (root) => {
      const first = nodesBelow(root).find(({ isStage }) => !isStage)
      if (!first) return new NotYet('ElementNotFound', () => 'The scene has no object whose scale could be read.')
      if (first.index !== undefined) {
        throw step.failure(
          'Unsupported',
          'A canvas keeps its zoom to itself. Compare the boxes of its objects instead.',
        )
      }
      // The outermost group is what an SVG editor scales.
      const group =
        first.element.closest<SVGGraphicsElement>('svg > g') ?? (first.element as SVGElement).ownerSVGElement
      const scale = scaleOf(group ? matrixOf(group.getScreenCTM()!) : linearPart(composedParent(first.element)))
      return Math.round(scale * 1e4) / 1e4
    }),
}

export function readScene({ ask, reading }: Params<'scene.read'>, step: ContentStep): Promise<unknown> {
  return readers[reading](ask, step)
}
