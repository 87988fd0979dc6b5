import type { SceneObject } from '../../../framework/shared/protocol/scene.ts'
import type { Box, Point, TreeNode } from '../../../framework/shared/tree/node.ts'

/** An object of a scene. Its box is in this frame's viewport. */
export interface SceneNode extends TreeNode {
  box: Box
  children: SceneNode[]
  facts: Omit<SceneObject, 'role' | 'name' | 'box' | 'selected'>
  /** The element itself, or the canvas that it is drawn on. */
  element: Element
  /** It only holds objects, as a canvas does. */
  isStage?: boolean
  /** For what is drawn on a canvas: its place among that canvas's objects. */
  index?: number
  /** Its front object at a point, for a canvas. */
  hit?(point: Point): SceneNode | undefined
  /** A point that is on it, where its middle may not be. */
  pointOn?(): Point | undefined
}

export function textsOf(node: SceneNode): string[] {
  return node.facts.text || node.children.length === 0
    ? [node.facts.text].filter(Boolean)
    : node.children.flatMap(textsOf)
}

export function textOfNode(node: SceneNode): string {
  return textsOf(node).join('\n')
}

/** The node as `toMatchTree` sees it, where text is a string as it is on a page. */
export function toTreeNode(node: SceneNode): TreeNode {
  const { role, name, selected, facts } = node
  const isBare = (child: SceneNode): boolean => child.role === 'text' && !child.selected && child.children.length === 0
  const children = node.children.map((child) => (isBare(child) ? child.name : toTreeNode(child)))
  if (isBare(node)) return { role: 'fragment', name: '', children: [name] }
  const props = Object.fromEntries(
    Object.entries({ id: node.isStage ? undefined : facts.id, fill: facts.fill, stroke: facts.stroke }).filter(
      ([, value]) => value,
    ),
  )
  return { role, name, selected, props: props as Record<string, string>, children }
}

let probe: OffscreenCanvasRenderingContext2D | undefined

/** A CSS colour in the form that a canvas gives; `undefined` if it is none. */
export function normalColour(colour: string): string | undefined {
  if (colour === 'gradient' || colour === 'pattern') return colour
  if (!CSS.supports('color', colour)) return undefined
  probe ??= new OffscreenCanvas(1, 1).getContext('2d')!
  probe.fillStyle = colour
  return probe.fillStyle
}
