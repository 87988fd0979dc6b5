import { colourStep } from '../../../framework/shared/protocol/scene.ts'
import type { Query } from '../../../framework/shared/query.ts'
import { toLocatorPattern } from '../../../framework/shared/text-pattern.ts'
import { areaOf, holdsBox, holdsPoint } from '../../../framework/shared/tree/box.ts'
import type { Point } from '../../../framework/shared/tree/node.ts'
import { nodesBelow } from '../../../framework/shared/tree/resolve.ts'
import type { RecorderHolder } from '../../shared/recorder-holder.ts'
import { findNodes, nodeAt } from './find.ts'
import { readStage } from './stage.ts'

/** A scene query that finds the object drawn at a point of the viewport, and it alone; `undefined` if none is there. */
function sceneQueryAt(point: Point): Query | undefined {
  const stage = readStage(document.documentElement, { objects: [], profiles: [] })
  const nodes = nodesBelow(stage.root)
  // Inside an outline there is no ink to hit, and its label stands for it.
  const outline = nodes.findLast(
    ({ role, name, box, index }) => index !== undefined && role !== 'text' && name && holdsPoint(box, point),
  )
  const label = outline && nodes.find(({ role, box }) => role === 'text' && holdsBox(outline.box, box, 2))
  const node = nodeAt(stage, nodes, point)?.index === undefined ? label : nodeAt(stage, nodes, point)
  if (node?.index === undefined) return undefined
  const { role, name, facts } = node
  // On a background, it is the place that matters.
  if (areaOf(node.box) > areaOf(node.element.getBoundingClientRect()) / 2) return undefined
  const colour = [facts.fill, facts.stroke].find((paint) => paint && paint !== 'gradient' && paint !== 'pattern')
  const candidates: Query[] = [false, true].map((exact) => {
    const pattern = toLocatorPattern(name, exact)
    return [role === 'text' ? { by: 'text', pattern } : { by: 'role', role, name: name ? pattern : undefined }]
  })
  if (!name && colour) candidates.splice(1, 1, [colourStep(colour)])
  const unique = candidates.find((query) => findNodes(stage, query).length === 1)
  const query = unique ?? candidates[name ? 1 : 0]!
  return unique ?? [...query, { by: 'nth', index: findNodes(stage, query).indexOf(node) }]
}

function drawnTexts(): string[] {
  const { root } = readStage(document.documentElement, { objects: [], profiles: [] })
  return nodesBelow(root).flatMap(({ role, name, index }) => (role === 'text' && index !== undefined ? name : []))
}

/** For the recorder, which is bundled apart. */
export function shareCanvasReading(): void {
  ;(window as RecorderHolder).ridealongCanvas = { queryAt: sceneQueryAt, texts: drawnTexts }
}
