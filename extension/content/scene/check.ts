import { RidealongError } from '../../../framework/shared/errors.ts'
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import {
  holdsForNone,
  matchesTexts,
  type Condition,
  type TextField,
  type Verdict,
} from '../../../framework/shared/protocol/conditions.ts'
import { matchesText } from '../../../framework/shared/text-pattern.ts'
import { areaOf, intersect } from '../../../framework/shared/tree/box.ts'
import { matchesTree } from '../../../framework/shared/tree/match.ts'
import type { ContentStep } from '../commands/step.ts'
import { clipOf } from '../dom/geometry.ts'
import { explainMissing } from '../locators/explain.ts'
import { findOne } from '../locators/locate.ts'
import { waitFor } from '../waiting/wait.ts'
import { explainNone, findNodes, findOneNode, hasObjects, objectOf } from './find.ts'
import { normalColour, toTreeNode, type SceneNode } from './node.ts'
import { readStage, type Stage } from './stage.ts'

interface Observation {
  holds: boolean | undefined
  received?: unknown
  nodes: SceneNode[]
}

function unsupported(): RidealongError {
  return new RidealongError(
    'Unsupported',
    'this matcher has no meaning for an object of a scene',
    "It has a text, a role, a name, an id, a count and a tree, and the attributes 'fill', 'stroke', 'font' and 'src'.",
  )
}

function fieldOf(node: SceneNode, field: TextField, stage: Stage): string {
  const object = objectOf(node, stage)
  if (field === 'text' || field === 'innerText') return object.text
  if (field === 'id' || field === 'role' || field === 'name') return object[field] ?? ''
  throw unsupported()
}

function observeOne(condition: Condition, node: SceneNode, stage: Stage): Omit<Observation, 'nodes'> {
  switch (condition.is) {
    case 'state': {
      if (!['attached', 'visible', 'empty'].includes(condition.state)) throw unsupported()
      const shows = node !== stage.root || node.children.length > 0
      const holds = condition.state === 'empty' ? !hasObjects(node) : shows
      return { holds, received: holds }
    }
    case 'string': {
      const received = fieldOf(node, condition.field, stage)
      return { holds: matchesText(received, condition.pattern), received }
    }
    case 'attribute': {
      const { name, pattern } = condition
      if (name !== 'fill' && name !== 'stroke' && name !== 'font' && name !== 'src' && name !== 'id')
        throw unsupported()
      const received = node.facts[name] ?? null
      const sameColour = pattern && 'text' in pattern && normalColour(pattern.text) === received
      return { holds: received !== null && (!pattern || sameColour || matchesText(received, pattern)), received }
    }
    case 'inViewport': {
      const received = areaOf(intersect(node.box, clipOf(node.element))) / areaOf(node.box)
      return { holds: received > 0 && received >= (condition.ratio ?? 0) - 1e-9, received }
    }
    case 'tree': {
      const received = toTreeNode(node)
      return { holds: matchesTree(received, condition.template), received }
    }
    default:
      throw unsupported()
  }
}

function observe({ ask, condition }: Params<'scene.check'>, stage: Stage, step: ContentStep): Observation {
  if (condition.is === 'count' || condition.is === 'strings') {
    // A list of texts for the whole scene is about its texts.
    const whole = ask.objects.length === 0
    if (whole && condition.is === 'count') throw unsupported()
    const nodes = findNodes(stage, whole ? [{ by: 'text', pattern: { regex: '', flags: '' } }] : ask.objects)
    if (condition.is === 'count') return { holds: nodes.length === condition.count, received: nodes.length, nodes }
    const received = nodes.map((node) => fieldOf(node, condition.field, stage))
    return { holds: matchesTexts(received, condition.patterns, condition.whole), received, nodes }
  }
  const node = findOneNode(stage, ask.objects, step)
  return node ? { ...observeOne(condition, node, stage), nodes: [node] } : { holds: holdsForNone(condition), nodes: [] }
}

/** Whether the answer rests on there being no further objects. */
function restsOnAbsence({ condition, negate }: Params<'scene.check'>, { nodes }: Observation): boolean {
  const aboutContent = condition.is === 'tree' || (condition.is === 'string' && /text/i.test(condition.field))
  const asksEmpty = condition.is === 'state' && condition.state === 'empty'
  const blank = (node: SceneNode): boolean => node.isStage === true && (!hasObjects(node) || (negate && aboutContent))
  return nodes.length === 0 || ((aboutContent || asksEmpty) && nodes.some(blank))
}

export async function checkScene(params: Params<'scene.check'>, step: ContentStep): Promise<Verdict> {
  let last: { stage: Stage; seen: Observation; doubted: boolean } | undefined
  const met = await waitFor(step, () => {
    const holder = findOne(step)
    const stage = holder && readStage(holder, params.ask)
    const seen = stage && observe(params, stage, step)
    last = stage && seen && { stage, seen, doubted: stage.doubt !== undefined && restsOnAbsence(params, seen) }
    const holds = last ? last.seen.holds : holdsForNone(params.condition)
    return (holds === !params.negate && !last?.doubted) || undefined
  })
  if (met) return { met }
  if (!last) return { met: false, note: explainMissing(step.query) }
  const { stage, seen, doubted } = last
  if (doubted) throw step.failure(stage.doubt!.code, stage.doubt!.explain())
  const found = seen.nodes.some(hasObjects)
  return { met: false, received: seen.received, note: found ? undefined : explainNone(stage, params.ask.objects) }
}
