/** The entries that the browser would give an observer. */
import { now } from './timers.ts'

type Edges = Pick<DOMRectReadOnly, 'top' | 'right' | 'bottom' | 'left'>

function parentOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null
}

function rectOf({ top, right, bottom, left }: Edges): DOMRectReadOnly {
  return new DOMRectReadOnly(left, top, right - left, bottom - top)
}

function overlap(a: Edges, b: Edges): Edges {
  const [top, left] = [Math.max(a.top, b.top), Math.max(a.left, b.left)]
  return { top, left, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) }
}

/** What an element that clips shows of its content. */
function insideOf(element: Element): DOMRectReadOnly {
  const { x, y } = element.getBoundingClientRect()
  return new DOMRectReadOnly(x + element.clientLeft, y + element.clientTop, element.clientWidth, element.clientHeight)
}

function boundsOf({ root, rootMargin }: IntersectionObserver): DOMRectReadOnly {
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement
  let box = new DOMRectReadOnly(0, 0, clientWidth, clientHeight)
  if (root instanceof Element)
    box = getComputedStyle(root).overflow === 'visible' ? root.getBoundingClientRect() : insideOf(root)
  const [top = 0, right = 0, bottom = 0, left = 0] = rootMargin
    .split(' ')
    .map(
      (margin, side) =>
        Number.parseFloat(margin) * (margin.endsWith('%') ? (side % 2 ? box.width : box.height) / 100 : 1),
    )
  return rectOf({ top: box.top - top, right: box.right + right, bottom: box.bottom + bottom, left: box.left - left })
}

/** The target's box after the ancestors below `root` have clipped it; nothing if it is not drawn inside `root`. */
function clipped(target: Element, box: Edges, root: Element | undefined): Edges | undefined {
  if (target.getClientRects().length === 0) return undefined
  let { position } = getComputedStyle(target)
  for (let outer = parentOf(target); outer; outer = parentOf(outer)) {
    if (outer === root) return box
    const style = getComputedStyle(outer)
    // A positioned box escapes the ancestors below the one that it is placed against.
    const isEscaped = position === 'fixed' || (position === 'absolute' && style.position === 'static')
    if (isEscaped && style.transform === 'none') continue
    const isViewport =
      outer === document.documentElement ||
      (outer === document.body && getComputedStyle(document.documentElement).overflow === 'visible')
    if (style.overflow !== 'visible' && !isViewport && !['inline', 'contents'].includes(style.display))
      box = overlap(box, outer instanceof HTMLElement ? insideOf(outer) : outer.getBoundingClientRect())
    position = style.position
  }
  return root ? undefined : box
}

/** https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo */
export function intersectionOf(target: Element, observer: IntersectionObserver): IntersectionObserverEntry {
  const rootBounds = boundsOf(observer)
  const box = target.getBoundingClientRect()
  const shown = clipped(target, box, observer.root instanceof Element ? observer.root : undefined)
  const common = shown && rectOf(overlap(shown, rootBounds))
  const touches = common !== undefined && common.width >= 0 && common.height >= 0
  const area = box.width * box.height
  const ratio = !touches ? 0 : area > 0 ? Math.min((common.width * common.height) / area + 1e-9, 1) : 1
  const isIntersecting = touches && ratio >= observer.thresholds[0]!
  const entry = {
    target,
    time: now(),
    rootBounds,
    boundingClientRect: box,
    intersectionRect: touches ? common : new DOMRectReadOnly(),
    intersectionRatio: Number(ratio.toFixed(8)),
    isIntersecting,
    isVisible: isIntersecting && Reflect.get(observer, 'trackVisibility') === true,
  }
  return Object.setPrototypeOf(entry, IntersectionObserverEntry.prototype) as IntersectionObserverEntry
}

/** The sizes of the content box and the border box along one axis, before any transform. */
function sizesAlong(element: Element, style: CSSStyleDeclaration, axis: 'Width' | 'Height'): [number, number] {
  if (element instanceof SVGGraphicsElement && element.ownerSVGElement) {
    const size = element.getBBox()[axis === 'Width' ? 'width' : 'height']
    return [size, size]
  }
  const px = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0
  const sides = axis === 'Width' ? ['left', 'right'] : ['top', 'bottom']
  const padding = px(`padding-${sides[0]}`) + px(`padding-${sides[1]}`)
  const border = px(`border-${sides[0]}-width`) + px(`border-${sides[1]}-width`)
  const gap = element instanceof HTMLElement ? element[`offset${axis}`] - element[`client${axis}`] - border : 0
  // Those two are rounded, so a pixel or so is not a scroll bar.
  const around = padding + border + (gap > 2 && style.overflow !== 'visible' ? gap : 0)
  const size = px(axis.toLowerCase())
  return style.boxSizing === 'border-box' ? [Math.max(size - around, 0), size] : [size, size + around]
}

/** https://drafts.csswg.org/resize-observer/#create-and-populate-resizeobserverentry-h */
export function sizeOf(target: Element): ResizeObserverEntry {
  const style = getComputedStyle(target)
  const hasBox = target.getClientRects().length > 0 && !(style.display === 'inline' && style.width === 'auto')
  const [width, outerWidth] = hasBox ? sizesAlong(target, style, 'Width') : [0, 0]
  const [height, outerHeight] = hasBox ? sizesAlong(target, style, 'Height') : [0, 0]
  const size = (across: number, down: number): ResizeObserverSize[] => [
    style.writingMode.startsWith('horizontal')
      ? { inlineSize: across, blockSize: down }
      : { inlineSize: down, blockSize: across },
  ]
  const [left, top] = [style.paddingLeft, style.paddingTop].map(
    (padding) => (hasBox && Number.parseFloat(padding)) || 0,
  )
  const entry = {
    target,
    contentRect: new DOMRectReadOnly(left, top, width, height),
    contentBoxSize: size(width, height),
    borderBoxSize: size(outerWidth, outerHeight),
    devicePixelContentBoxSize: size(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)),
  }
  return Object.setPrototypeOf(entry, ResizeObserverEntry.prototype) as ResizeObserverEntry
}
