/** A canvas as a node of the scene, from what the hooks in the page's world have seen. */
import type { CanvasKind, CanvasReading, SceneCanvas } from '../../../framework/shared/protocol/scene.ts'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { areaOf, centreOf, holdsBox, holdsPoint, intersect } from '../../../framework/shared/tree/box.ts'
import {
  boxToBox,
  IDENTITY,
  invert,
  mapBox,
  mapPoint,
  matrixOf,
  multiply,
  scaleOf,
  type Matrix,
} from '../../../framework/shared/tree/matrix.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import { boxOf } from '../dom/geometry.ts'
import { composedParent } from '../dom/shadow-roots.ts'
import { callPage } from '../messaging/link.ts'
import type { SceneNode } from './node.ts'

/** How far from a line, in CSS pixels, a point still hits it. */
const REACH = 1.5
/** A shape with more texts on it than this is a background, and they are not its name. */
const MAX_LABELS = 3

const BY_PIXELS = 'Use toMatchScreenshot(), pixel(), pan() and zoomBy() on it.'
const UNREADABLE: Partial<Record<CanvasKind, string>> = {
  webgl: `it is drawn with WebGL, which has triangles and no objects. ${BY_PIXELS}`,
  webgpu: `it is drawn with WebGPU, which has triangles and no objects. ${BY_PIXELS}`,
  worker: `it is drawn in a worker, whose calls cannot be observed. ${BY_PIXELS}`,
  bitmap: `it shows finished bitmaps, such as a worker sends. ${BY_PIXELS}`,
  unobserved: 'it was drawn on before `scene` began to observe. Ask for `scene` before the page opens, or reload it.',
}

const readings = new WeakMap<Element, CanvasReading>()

/** The turning and scaling that an element and its ancestors have. */
export function linearPart(element: Element | null): Matrix {
  if (!element) return IDENTITY
  const { transform, rotate, scale } = getComputedStyle(element)
  const own = [
    /^\S+$/.test(rotate) && rotate !== 'none' && `rotate(${rotate})`,
    scale !== 'none' && `scale(${scale.split(' ').slice(0, 2).join()})`,
    transform !== 'none' && transform,
  ].filter(Boolean)
  const outer = linearPart(composedParent(element))
  return own.length > 0 ? multiply(outer, matrixOf(new DOMMatrix(own.join(' ')))) : outer
}

/** Where `object-fit` puts the bitmap in the content box. */
function fitted(
  { width, height }: HTMLCanvasElement,
  content: Box,
  { objectFit, objectPosition }: CSSStyleDeclaration,
): Box {
  const ratios = [content.width / width, content.height / height]
  const scales = {
    contain: Math.min(...ratios),
    cover: Math.max(...ratios),
    none: 1,
    'scale-down': Math.min(1, ...ratios),
  }
  const scale = (scales as Record<string, number | undefined>)[objectFit]
  if (scale === undefined) return content
  const [left = '', top = ''] = objectPosition.split(' ')
  const offset = (value: string, room: number): number =>
    Number.parseFloat(value) * (value.endsWith('%') ? room / 100 : 1) || 0
  const size = { width: width * scale, height: height * scale }
  return {
    x: content.x + offset(left, content.width - size.width),
    y: content.y + offset(top, content.height - size.height),
    ...size,
  }
}

/** From the bitmap's pixels to the viewport, and the box in which it shows. */
function placementOf(canvas: HTMLCanvasElement): { matrix: Matrix; box: Box } {
  const style = getComputedStyle(canvas)
  const px = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0
  const [left = 0, top = 0, right = 0, bottom = 0] = ['left', 'top', 'right', 'bottom'].map(
    (side) => px(`border-${side}-width`) + px(`padding-${side}`),
  )
  const inner = style.boxSizing === 'content-box' ? 1 : 0
  const border = {
    x: 0,
    y: 0,
    width: px('width') + inner * (left + right),
    height: px('height') + inner * (top + bottom),
  }
  const content = { x: left, y: top, width: border.width - left - right, height: border.height - top - bottom }
  // Whatever else moves or zooms it shows in its bounding box.
  const linear = linearPart(canvas)
  const toViewport = multiply(boxToBox(mapBox(linear, border), boxOf(canvas.getBoundingClientRect())), linear)
  const bitmap = { x: 0, y: 0, width: canvas.width, height: canvas.height }
  return {
    matrix: multiply(toViewport, boxToBox(bitmap, fitted(canvas, content, style))),
    box: mapBox(toViewport, content),
  }
}

function read(canvas: HTMLCanvasElement): CanvasReading {
  const last = readings.get(canvas)
  const answer = callPage('scene.read', { since: last?.version }, canvas) as CanvasReading | undefined
  const reading = { kind: 'unobserved' as const, version: -1, ...answer, objects: answer?.objects ?? last?.objects }
  readings.set(canvas, reading)
  return reading
}

/** Names each shape after the text that is drawn on it. */
function label(nodes: SceneNode[]): void {
  const labels = new Map<SceneNode, string[]>()
  const shapes: SceneNode[] = []
  for (const node of nodes) {
    if (node.role !== 'text') {
      if (node.role !== 'line' && node.role !== 'path') shapes.push(node)
      continue
    }
    const centre = centreOf(node.box)
    const shape = shapes.findLast(({ box }) => holdsPoint(box, centre) && holdsBox(box, node.box, 2))
    if (shape && !labels.get(shape)?.push(node.name)) labels.set(shape, [node.name])
  }
  for (const [shape, texts] of labels) {
    const isBackground =
      texts.length > MAX_LABELS || areaOf(shape.box) >= 0.9 * areaOf(shape.element.getBoundingClientRect())
    if (!isBackground && shape.role !== 'img') shape.name = texts.join(' ')
  }
}

export function fileNameOf(src = ''): string {
  return /^(?:https?|file):/.test(src) && URL.canParse(src) ? (new URL(src).pathname.split('/').at(-1) ?? '') : ''
}

export function canvasNode(canvas: HTMLCanvasElement, index: number): { node: SceneNode; info: SceneCanvas } {
  const { kind, objects = [], problem } = read(canvas)
  const { matrix, box } = placementOf(canvas)
  const all = objects.map(({ role, box: drawn, text, ...facts }, place): SceneNode => {
    const name = normalizeSpace(text) || fileNameOf(facts.src)
    const pointOn = (): Point | undefined => {
      const point = callPage('scene.point', place, canvas) as Point | undefined
      return point && mapPoint(matrix, point.x, point.y)
    }
    return {
      role,
      name,
      box: intersect(mapBox(matrix, drawn), box),
      children: [],
      element: canvas,
      index: place,
      facts: { ...facts, text: role === 'text' ? name : '', canvas: index },
      pointOn,
    }
  })
  const children = all.filter((node) => areaOf(node.box) > 0)
  label(children)

  const hit = (point: Point): SceneNode | undefined => {
    if (!holdsPoint(box, point)) return undefined
    const where = { point: mapPoint(invert(matrix), point.x, point.y), reach: REACH / scaleOf(matrix) }
    return all[callPage('scene.hit', where, canvas) as number]
  }
  const id = canvas.id || undefined
  const name = normalizeSpace(canvas.ariaLabel ?? '')
  const props = canvas.dataset.testid === undefined ? undefined : { testid: canvas.dataset.testid }
  return {
    node: {
      role: 'canvas',
      name,
      box,
      props,
      children,
      element: canvas,
      isStage: true,
      facts: { text: '', id, canvas: index },
      hit,
    },
    info: {
      index,
      id,
      kind,
      box,
      width: canvas.width,
      height: canvas.height,
      unreadable: UNREADABLE[kind] ?? (problem && `${problem}.`),
    },
  }
}
