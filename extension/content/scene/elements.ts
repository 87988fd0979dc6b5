/** Scenes that are made of elements: SVG, positioned DOM, and the objects that a profile describes. */
import type { ObjectRules } from '../../../framework/shared/protocol/scene.ts'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { grown, holdsBox } from '../../../framework/shared/tree/box.ts'
import { invert, mapPoint, matrixOf } from '../../../framework/shared/tree/matrix.ts'
import type { Point } from '../../../framework/shared/tree/node.ts'
import { builtin } from '../dom/builtin.ts'
import { boxOf } from '../dom/geometry.ts'
import { fileNameOf } from './canvas.ts'
import { normalColour, type SceneNode } from './node.ts'

const SELECTED = '[aria-selected=true], [data-selected]:not([data-selected=false]), .selected, .is-selected'
const SVG_ROLES: Record<string, string | undefined> = {
  circle: 'circle',
  ellipse: 'ellipse',
  foreignObject: 'text',
  image: 'img',
  line: 'line',
  path: 'path',
  polygon: 'path',
  polyline: 'path',
  rect: 'rect',
  text: 'text',
  use: 'path',
}
const SVG_GROUPS = new Set(['a', 'g', 'svg', 'switch'])
const DEFAULT_ROLES = { img: 'img, image', video: 'video' }
/** How much larger than its object a selection's frame may be, on each side. */
const FRAME_SLACK = 6

export function isShown(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect()
  const sized = element instanceof SVGGeometryElement ? width + height > 0 : width * height > 0
  return sized && element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
}

function shownText(element: Element): string {
  if (element instanceof HTMLElement) return normalizeSpace(element.innerText)
  // A tspan with a position of its own starts a line.
  const pieces = [...element.childNodes].map((child) => {
    if (!(child instanceof Element)) return child instanceof Text ? child.data : ''
    return child.matches('title, desc')
      ? ''
      : (child.matches('tspan:not([x], [y], [dy])') ? '' : ' ') + shownText(child)
  })
  return normalizeSpace(pieces.join(''))
}

function paintOf(value: string, opacity = '1'): string | undefined {
  if (value === 'none' || /^rgba.*, 0\)$/.test(value) || opacity === '0') return undefined
  if (value.startsWith('url')) return 'pattern'
  return normalColour(opacity === '1' ? value : value.replace(/^rgb\((.*)\)$/, `rgba($1, ${opacity})`))
}

function nodeOf(element: Element, role: string, children: SceneNode[] = [], rules?: ObjectRules): SceneNode {
  const style = getComputedStyle(element)
  const drawn = element instanceof SVGElement
  const text = children.length > 0 ? '' : shownText(element)
  const image = element.matches('img') ? element : element.querySelector('img')
  const src =
    role === 'img' ? ((image as HTMLImageElement | null)?.src ?? element.getAttribute('href') ?? undefined) : undefined
  const given = element.ariaLabel ?? element.querySelector(':scope > title')?.textContent ?? image?.getAttribute('alt')
  const painted = role !== 'img' && (!drawn || SVG_ROLES[element.localName] !== undefined)
  const testid = element.getAttribute('data-testid')
  return {
    role,
    name: role === 'text' ? text : normalizeSpace(given ?? '') || text || fileNameOf(src),
    box: grown(
      boxOf(element.getBoundingClientRect()),
      role === 'line' ? Number.parseFloat(style.strokeWidth) / 2 || 0 : 0,
    ),
    selected: element.matches(rules?.selected ?? SELECTED) || undefined,
    props: testid === null ? undefined : { testid },
    children,
    element,
    facts: {
      text,
      id: element.getAttribute(rules?.idAttribute ?? 'id') || element.getAttribute('data-id') || undefined,
      fill:
        !painted || role === 'line'
          ? undefined
          : drawn
            ? paintOf(style.fill, style.fillOpacity)
            : paintOf(style.backgroundColor),
      stroke: painted && drawn ? paintOf(style.stroke, style.strokeOpacity) : undefined,
      src: src?.replace(/^(data:[^,;]*)[^]*/, '$1'),
    },
  }
}

/** Whether an SVG shape has ink at a point of the viewport. */
export function inkAt(shape: SVGGeometryElement, { x, y }: Point): boolean {
  const own = mapPoint(invert(matrixOf(shape.getScreenCTM()!)), x, y)
  const { fill, stroke } = getComputedStyle(shape)
  return (fill !== 'none' && shape.isPointInFill(own)) || (stroke !== 'none' && shape.isPointInStroke(own))
}

function isOpenLine(element: Element): boolean {
  const open = element.matches('polyline') || (element.matches('path') && !/z/i.test(element.getAttribute('d') ?? ''))
  return open && getComputedStyle(element).fill === 'none'
}

function svgChildren(parent: Element): SceneNode[] {
  return [...parent.children].flatMap((element): SceneNode[] => {
    const role = SVG_ROLES[element.localName]
    if (role) {
      const node = isShown(element) ? nodeOf(element, isOpenLine(element) ? 'line' : role) : undefined
      // Libraries lay shapes with no paint over their parts, to catch the pointer.
      const shows = role === 'text' ? node?.name : role === 'img' || (node?.facts.fill ?? node?.facts.stroke)
      return node && shows ? [node] : []
    }
    const children = SVG_GROUPS.has(element.localName) ? svgChildren(element) : []
    // A group that nothing names is only there for its transform.
    const named = element.matches(`[id], [data-id], [data-testid], [aria-label], :has(> title), ${SELECTED}`)
    return named && children.length > 0 ? [nodeOf(element, 'group', children)] : children
  })
}

function stageOf(element: Element, role: string, children: SceneNode[]): SceneNode {
  const node = nodeOf(element, role, children)
  return {
    ...node,
    name: normalizeSpace(element.ariaLabel ?? ''),
    facts: { text: '', id: node.facts.id },
    isStage: true,
  }
}

export function svgNode(svg: Element): SceneNode {
  return stageOf(svg, 'svg', svgChildren(svg))
}

function objectNode(element: Element, rules?: ObjectRules): SceneNode {
  const fits = (selector: string): boolean => element.matches(selector) || element.querySelector(selector) !== null
  const [role] = Object.entries(rules?.roles ?? DEFAULT_ROLES).find(([, selector]) => fits(selector)) ?? []
  return nodeOf(element, role ?? (shownText(element) ? 'text' : 'shape'), [], rules)
}

export function placedChildren(element: Element): Element[] {
  return [...builtin(element, 'children')].filter(
    (child) => getComputedStyle(child).position === 'absolute' && isShown(child),
  )
}

export function positionedNode(stage: Element): SceneNode {
  const objectsIn = (parent: Element): SceneNode[] =>
    placedChildren(parent).map((element) => {
      if (element instanceof SVGSVGElement) return svgNode(element)
      const inner = placedChildren(element).length > 1 ? objectsIn(element) : []
      const ownText = inner
        .map(({ element: child }) => shownText(child))
        .join('')
        .replaceAll(' ', '')
      const onlyHolds = inner.length > 0 && ownText === shownText(element).replaceAll(' ', '')
      return onlyHolds ? nodeOf(element, 'group', inner) : objectNode(element)
    })
  return stageOf(stage, 'stage', objectsIn(stage))
}

function framesIn(selector: string, objects: Element[]): Element[] {
  return [...document.querySelectorAll(selector)].filter((frame) => {
    const { borderTopWidth, outlineStyle, boxShadow } = getComputedStyle(frame)
    const lined = borderTopWidth !== '0px' || outlineStyle !== 'none' || boxShadow !== 'none'
    return lined && isShown(frame) && !objects.some((object) => object.contains(frame) || frame.contains(object))
  })
}

/** The objects that a profile's rules find, nested as their elements are. */
export function ruledNodes(root: Element, rules: ObjectRules): SceneNode[] {
  const elements = [...root.querySelectorAll(rules.selector)].filter(isShown)
  const frames = rules.selectionFrame
    ? framesIn(rules.selectionFrame, elements).map((frame) => frame.getBoundingClientRect())
    : []
  const below = (parent: Element | undefined): SceneNode[] =>
    elements
      .filter((element) => {
        const outer = element.parentElement?.closest(rules.selector)
        return (outer && elements.includes(outer) ? outer : undefined) === parent
      })
      .map((element) => {
        const children = element.querySelector(rules.selector) ? below(element) : []
        const node = children.length > 0 ? nodeOf(element, 'group', children, rules) : objectNode(element, rules)
        const framed = frames.some(
          (frame) => holdsBox(node.box, frame, FRAME_SLACK) && holdsBox(frame, node.box, FRAME_SLACK),
        )
        return framed ? { ...node, selected: true } : node
      })
  return below(undefined)
}
