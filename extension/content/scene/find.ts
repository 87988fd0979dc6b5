import { RidealongError } from '../../../framework/shared/errors.ts'
/** Follows a query through a scene, and says what it found or nearly found. */
import type { SceneAsk } from '../../../framework/shared/protocol/commands/scene.ts'
import { SHAPE_ROLES, type SceneObject } from '../../../framework/shared/protocol/scene.ts'
import type { Query } from '../../../framework/shared/query.ts'
import { quote } from '../../../framework/shared/text-pattern.ts'
import { holdsPoint } from '../../../framework/shared/tree/box.ts'
import { invert, mapBox, mapPoint } from '../../../framework/shared/tree/matrix.ts'
import type { Point } from '../../../framework/shared/tree/node.ts'
import { nodesBelow, resolveInTree, type Dialect } from '../../../framework/shared/tree/resolve.ts'
import { nearest, similarity } from '../../../framework/shared/tree/similarity.ts'
import type { ContentStep } from '../commands/step.ts'
import { NotYet, withOne } from '../locators/locate.ts'
import { inkAt } from './elements.ts'
import { normalColour, textOfNode, type SceneNode } from './node.ts'
import { readStage, type Stage } from './stage.ts'

const MAX_LISTED = 5
const SHAPES = new Set<string>([...SHAPE_ROLES, 'shape'])

/** The front object among `nodes` at a point of this frame's viewport. */
export function nodeAt(stage: Stage, nodes: SceneNode[], point: Point): SceneNode | undefined {
  const stack = document.elementsFromPoint(point.x, point.y)
  const depth = ({ element }: SceneNode): number => (stack.includes(element) ? stack.indexOf(element) : Infinity)
  const wanted = new Set(nodes)
  const hits = nodesBelow(stage.root).flatMap((node) => {
    if (node.hit) return node.hit(point) ?? []
    if (node.index !== undefined || node.isStage || node.children.length > 0) return []
    return (node.element instanceof SVGGeometryElement ? inkAt(node.element, point) : holdsPoint(node.box, point))
      ? node
      : []
  })
  // The browser knows the stacking, except outside the viewport and for what takes no pointer events.
  const found = hits.filter((node) => wanted.has(node)).reverse()
  return found.every((node) => depth(node) < Infinity) ? found.sort((a, b) => depth(a) - depth(b))[0] : found[0]
}

/** The point of an `at` selector, in this frame's viewport. */
export function pointOfSelector(selector: string, { toTop }: Stage): Point | undefined {
  const [x, y] = selector.startsWith('at=') ? selector.slice(3).split(',').map(Number) : []
  return x === undefined || y === undefined ? undefined : mapPoint(invert(toTop), x, y)
}

function select(stage: Stage, selector: string, nodes: SceneNode[]): SceneNode[] {
  const point = pointOfSelector(selector, stage)
  if (point) return [nodeAt(stage, nodes, point)].filter((node) => node !== undefined)
  if (selector === 'selected') return nodes.filter(({ selected }) => selected)
  const [, kind, value = ''] = /^(id|color)=([^]*)$/.exec(selector) ?? []
  if (kind === 'id') return nodes.filter(({ facts }) => facts.id === value)
  const colour = kind && normalColour(value)
  if (colour) return nodes.filter(({ facts }) => facts.fill === colour || facts.stroke === colour)
  const complaint = kind ? `${quote(value)} is not a CSS colour` : "a page's locator cannot be part of a scene's"
  throw new RidealongError('InvalidSelector', complaint)
}

export function findNodes(stage: Stage, query: Query): SceneNode[] {
  const dialect: Dialect<SceneNode> = {
    select: (selector, nodes) => select(stage, selector, nodes),
    hasRole: (node, role) => (role === 'shape' ? SHAPES.has(node.role) : node.role === role.replace(/^image$/, 'img')),
    textOf: (node) => textOfNode(node) || (SHAPES.has(node.role) ? node.name : ''),
    isText: ({ facts }) => facts.text !== '',
  }
  return resolveInTree(query, stage.root, dialect)
}

export function objectOf(node: SceneNode, { toTop }: Stage): SceneObject {
  const { x, y, width, height } = mapBox(toTop, node.box)
  const round = (value: number): number => Math.round(value * 100) / 100
  const box = { x: round(x), y: round(y), width: round(width), height: round(height) }
  const text = textOfNode(node) || (SHAPES.has(node.role) ? node.name : '')
  return { role: node.role, name: node.name, box, ...node.facts, text, selected: node.selected }
}

export function describeNode({ role, name, box, facts }: SceneNode): string {
  const paint = role === 'text' ? undefined : (facts.fill ?? facts.stroke)
  const place = `at ${Math.round(box.x)},${Math.round(box.y)} ${Math.round(box.width)}x${Math.round(box.height)}`
  return [role, name && JSON.stringify(name), facts.id && `#${facts.id}`, paint, place].filter(Boolean).join(' ')
}

export function explainNone(stage: Stage, query: Query): string {
  const nodes = nodesBelow(stage.root).filter(({ isStage }) => !isStage)
  if (stage.root.children.length === 0) {
    const frames = document.querySelector('iframe')
      ? ' For one in an iframe, use scene.within(page.frameLocator(…)).'
      : ''
    return `No canvas or drawing shows here.${frames}`
  }
  if (nodes.length === 0) return 'Nothing is drawn.'
  const step = query.findLast(({ by }) => by === 'text' || by === 'role')
  const pattern = step?.by === 'text' ? step.pattern : step?.by === 'role' ? step.name : undefined
  const wanted = pattern && ('text' in pattern ? pattern.text : pattern.regex)
  const score = ({ name, role }: SceneNode): number =>
    wanted
      ? name
        ? similarity(wanted, name) + 0.01
        : 0
      : step?.by === 'role' && role === step.role
        ? 2
        : Number(role !== 'line')
  const lines = nearest(nodes, score, MAX_LISTED).map((node) => `  ${describeNode(node)}`)
  return [
    `None of the scene's ${nodes.length} objects matches it.${lines.length > 0 ? ' Nearest:' : ''}`,
    ...lines,
  ].join('\n')
}

/** The query's one object, if it is there now. */
export function findOneNode(stage: Stage, query: Query, step: ContentStep): SceneNode | undefined {
  const nodes = findNodes(stage, query)
  if (nodes.length <= 1) return nodes[0]
  throw step.failure(
    'AmbiguousLocator',
    `It matches ${nodes.length} objects:`,
    ...nodes.slice(0, MAX_LISTED).map((node, index) => `  ${index + 1}. ${describeNode(node)}`),
    nodes.length > MAX_LISTED ? `  and ${nodes.length - MAX_LISTED} more` : undefined,
    'Narrow the locator with { exact: true } or scene.within(), or choose with first() or nth().',
  )
}

/** Waits until the query's one object is there and `use` has no objection to it. */
export function withNode<T>(
  ask: SceneAsk,
  step: ContentStep,
  use: (node: SceneNode, stage: Stage) => T | NotYet | Promise<T | NotYet>,
): Promise<T> {
  return withOne(step, (holder) => {
    const stage = readStage(holder, ask)
    const node = findOneNode(stage, ask.objects, step)
    return node
      ? use(node, stage)
      : (stage.doubt ?? new NotYet('ElementNotFound', () => explainNone(stage, ask.objects)))
  })
}

export function hasObjects(node: SceneNode): boolean {
  return !node.isStage || node.children.some(hasObjects)
}
