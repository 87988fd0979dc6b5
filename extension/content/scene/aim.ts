/** Where a pointer reaches an object of a scene. */
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import { centreOf, holdsPoint } from '../../../framework/shared/tree/box.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import { obstacleAt } from '../actions/readiness.ts'
import type { ContentStep } from '../commands/step.ts'
import { clipOf } from '../dom/geometry.ts'
import { showBox } from '../dom/scrolling.ts'
import { composedContains, composedParent, deepElementAt } from '../dom/shadow-roots.ts'
import { expectAt } from '../input/mouse/landing.ts'
import { NotYet } from '../locators/locate.ts'
import { nextFrame } from '../waiting/clock.ts'
import { inkAt } from './elements.ts'
import { describeNode, findOneNode, pointOfSelector, withNode } from './find.ts'
import type { SceneNode } from './node.ts'
import { readStage, type Stage } from './stage.ts'

const GRID = 7
const CONTROLS = 'a, button, input, select, textarea, dialog, iframe, [role=button], [role=dialog], [popover]'

function pointOnSvg(shape: SVGGeometryElement, box: Box): Point | undefined {
  const grid = Array.from({ length: GRID * GRID }, (_, i) => ({
    x: box.x + (box.width * ((i % GRID) + 0.5)) / GRID,
    y: box.y + (box.height * (Math.floor(i / GRID) + 0.5)) / GRID,
  }))
  const middle = shape.getPointAtLength(shape.getTotalLength() / 2).matrixTransform(shape.getScreenCTM()!)
  const inked = [centreOf(box), ...grid, { x: middle.x, y: middle.y }].filter((point) => inkAt(shape, point))
  return inked.find(({ x, y }) => deepElementAt(x, y) === shape) ?? inked[0]
}

function pointOf(node: SceneNode, { ask, aim: { position } }: Params<'scene.aim'>, stage: Stage): Point {
  if (position) return { x: node.box.x + position.x, y: node.box.y + position.y }
  const last = ask.objects.at(-1)
  const asked = last?.by === 'selector' ? pointOfSelector(last.selector, stage) : undefined
  const own = node.element instanceof SVGGeometryElement ? pointOnSvg(node.element, node.box) : node.pointOn?.()
  return asked ?? own ?? centreOf(node.box)
}

/** Editors and charts stack canvases, or lay a clear element on top, and take their input there. */
function isLayerOver(element: Element, hit: Element): boolean {
  if (element instanceof SVGElement && element.closest('svg')?.contains(hit)) return true
  for (let layer: Element | null = hit; layer; layer = composedParent(layer)) {
    if (composedContains(layer, element)) return hit instanceof HTMLCanvasElement || !layer.matches('html, body')
    const { backgroundColor, backgroundImage, position } = getComputedStyle(layer)
    const isClear = backgroundColor === 'rgba(0, 0, 0, 0)' && backgroundImage === 'none'
    if (!isClear || layer.matches(CONTROLS) || (position === 'fixed' && layer.localName !== 'canvas')) return false
  }
  return false
}

function obstacleFor({ element }: SceneNode, point: Point): NotYet | undefined {
  const hit = deepElementAt(point.x, point.y)
  const inView = holdsPoint(clipOf(element), point)
  return hit && inView && isLayerOver(element, hit) ? undefined : obstacleAt(element, point)
}

function scrollTo({ element }: SceneNode, point: Point, margin: number): void {
  const start = element.getBoundingClientRect()
  showBox(element, () => {
    const { x, y } = element.getBoundingClientRect()
    return { x: point.x + x - start.x - 1, y: point.y + y - start.y - margin, width: 2, height: 2 * margin }
  })
}

export function aimInScene(params: Params<'scene.aim'>, step: ContentStep): Promise<Point> {
  const { ask, aim } = params
  // A point of the viewport means another object after each scroll.
  const mayScroll = !ask.objects.some((part) => part.by === 'selector' && part.selector.startsWith('at='))
  return withNode(ask, step, async (first, before) => {
    if (first === before.root && first.children.length === 0)
      return new NotYet('ElementNotFound', () => 'No canvas or drawing shows here.')
    const target = (node: SceneNode): SceneNode => (node.role === 'fragment' ? node.children[0]! : node)
    const start = pointOf(target(first), params, before)
    if (mayScroll && obstacleFor(target(first), start)) scrollTo(target(first), start, innerHeight / 3)

    // Nothing tells that a canvas is being animated, so it is watched.
    let last: { node: SceneNode; stage: Stage } | undefined
    for (let frame = 0; frame <= (aim.force ? 0 : 2); frame++) {
      if (frame > 0) await nextFrame()
      const stage = readStage(before.root.element, ask)
      const node = findOneNode(stage, ask.objects, step)
      if (!node || (last && JSON.stringify(node.box) !== JSON.stringify(last.node.box))) {
        return new NotYet(
          'ElementNotReady',
          () => `It was found, but ${describeNode(first)} keeps moving. Pass { force: true } to act on it anyway.`,
        )
      }
      last = { node, stage }
    }
    const point = pointOf(target(last!.node), params, last!.stage)
    return (aim.force ? undefined : obstacleFor(target(last!.node), point)) ?? expectAt(point)
  })
}
