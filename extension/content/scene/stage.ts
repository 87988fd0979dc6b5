import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
/** Finds the scene in a page, and reads it as one tree. */
import type { SceneAsk } from '../../../framework/shared/protocol/commands/scene.ts'
import type { ProfileRules, SceneCanvas } from '../../../framework/shared/protocol/scene.ts'
import { matchesText, quote } from '../../../framework/shared/text-pattern.ts'
import { unionOf } from '../../../framework/shared/tree/box.ts'
import { IDENTITY, type Matrix } from '../../../framework/shared/tree/matrix.ts'
import { boxOf } from '../dom/geometry.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { describeElement } from '../locators/explain.ts'
import { NotYet } from '../locators/locate.ts'
import { canvasNode } from './canvas.ts'
import { isShown, placedChildren, positionedNode, ruledNodes, svgNode } from './elements.ts'
import type { SceneNode } from './node.ts'

export interface Stage {
  root: SceneNode
  canvases: SceneCanvas[]
  profile: string
  toTop: Matrix
  /** Why the tree may lack objects that show. Finding nothing then proves nothing. */
  doubt?: NotYet
}

/** Anything smaller is an icon. */
const MIN_SVG_EDGE = 65

/** An editor's stage stays one when its objects are deleted. */
const knownStages = new WeakSet<Element>()

function profileFor({ profiles, forced }: SceneAsk): ProfileRules | undefined {
  if (forced !== undefined) return profiles.find(({ name }) => name === forced)
  const byUrl = profiles.find(({ url }) => url && matchesText(location.href, url))
  return byUrl ?? profiles.find(({ detect }) => detect && document.querySelector(detect))
}

function isDrawing(element: Element, holder: Element): boolean {
  if (!(element instanceof SVGSVGElement) || element.ownerSVGElement) return false
  const { width, height } = element.getBoundingClientRect()
  return element === holder || (Math.max(width, height) >= MIN_SVG_EDGE && Math.min(width, height) >= MIN_SVG_EDGE / 2)
}

function positionedStages(elements: Element[], holder: Element): Element[] {
  const stages: Element[] = []
  for (const element of elements) {
    if (!(element instanceof HTMLElement) || stages.at(-1)?.contains(element) || element.childElementCount === 0)
      continue
    const least = knownStages.has(element) || (element === holder && holder !== document.documentElement) ? 1 : 2
    if (placedChildren(element).length < least) continue
    knownStages.add(element)
    stages.push(element)
  }
  return stages
}

function unreadable(canvases: SceneCanvas[], elements: Element[], alone: boolean): NotYet | undefined {
  const canvas = canvases.find((candidate) => candidate.unreadable)
  if (!canvas) return undefined
  const remedy = alone ? '' : '\nTo ask about the rest of the page only, use scene.within(locator).'
  return new NotYet(
    'SceneUnreadable',
    () => `The objects of ${describeElement(elements[canvas.index]!)} cannot be read: ${canvas.unreadable}${remedy}`,
  )
}

function mismatch({ name, objects }: ProfileRules): NotYet {
  return new NotYet(
    'ProfileMismatch',
    () =>
      `The profile "${name}" does not fit this page: its part "objects", ${quote(objects!.selector)}, is missing.\n` +
      'The document is empty, or the site has changed. defineSceneProfile() makes a profile to use instead.',
  )
}

function read(holder: Element, ask: SceneAsk): Stage {
  const rules = profileFor(ask)
  const generic = rules ? undefined : ask.forced
  const wants = (kind: string): boolean => generic === undefined || generic === kind
  const elements = [holder, ...descendants(holder)].filter(
    (element) => !rules?.ignore || !element.closest(rules.ignore),
  )

  const shown = elements.filter((element) => element instanceof HTMLCanvasElement && isShown(element))
  const drawn = shown.map((canvas, index) => canvasNode(canvas as HTMLCanvasElement, index))
  const canvases = drawn.map(({ info }) => info)
  let children: SceneNode[]
  let doubt: NotYet | undefined
  if (rules?.objects) {
    children = ruledNodes(holder, rules.objects)
    doubt = document.querySelector(rules.objects.selector) ? undefined : mismatch(rules)
  } else {
    // What is positioned around a canvas is its tooltip or its text layer, and the page's locators are for that.
    const withDom = generic === 'dom' || (wants('dom') && shown.length === 0 && !rules)
    const stages = withDom ? positionedStages(elements, holder).map(positionedNode) : []
    const onStage = (element: Element): boolean =>
      stages.some((stage) => element.parentElement === stage.element && placedChildren(stage.element).includes(element))
    const drawings = wants('svg')
      ? elements.filter((element) => isDrawing(element, holder) && isShown(element) && !onStage(element))
      : []
    children = [...(wants('canvas') ? drawn.map(({ node }) => node) : []), ...drawings.map(svgNode), ...stages]
    doubt = wants('canvas') ? unreadable(canvases, shown, children.length === 1) : undefined
  }
  const box = children.length > 0 ? unionOf(children.map((child) => child.box)) : boxOf(holder.getBoundingClientRect())
  const root: SceneNode = {
    role: 'fragment',
    name: '',
    box,
    children,
    element: holder,
    isStage: true,
    facts: { text: '' },
  }
  const detected = children[0]?.role.replace('stage', 'dom') ?? 'none'
  return { root, canvases, profile: rules?.name ?? generic ?? detected, toTop: ask.toTop ?? IDENTITY, doubt }
}

export function readStage(holder: Element, ask: SceneAsk): Stage {
  try {
    return read(holder, ask)
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'SyntaxError')) throw error
    throw new RidealongError(
      'InvalidSelector',
      'a scene profile has a selector that is not valid CSS',
      messageOf(error),
    )
  }
}
