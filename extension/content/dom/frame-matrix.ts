import { composedParent } from './shadow-roots.ts'

/** How the element and its ancestors turn, mirror and scale it. Where they put it is left out. */
function distortionOf(element: Element): DOMMatrix {
  const matrix = new DOMMatrix()
  for (let outer: Element | null = element; outer; outer = composedParent(outer)) {
    const { rotate, scale, transform } = getComputedStyle(outer)
    const turned = /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : ''
    const scaled = scale === 'none' ? '' : `scale(${scale.split(' ').slice(0, 2).join()})`
    const { a, b, c, d } = new DOMMatrix(`${turned} ${scaled} ${transform === 'none' ? '' : transform}`.trim())
    matrix.preMultiplySelf({ a, b, c, d })
    if (outer.matches(':modal, :popover-open')) break
  }
  return matrix
}

/** Takes a point of an iframe's viewport into this frame's. */
export function frameMatrix(iframe: Element): DOMMatrix {
  const box = iframe.getBoundingClientRect()
  const { offsetWidth: width, offsetHeight: height, clientLeft, clientTop } = iframe as HTMLElement
  const { paddingLeft, paddingTop } = getComputedStyle(iframe)
  const distortion = distortionOf(iframe)
  const span = (across: number, down: number): number => Math.abs(across) * width + Math.abs(down) * height
  // The middle of a box stays the middle of its bounds, and their size takes in `zoom` and an SVG's scale.
  return new DOMMatrix()
    .translate(box.x + box.width / 2, box.y + box.height / 2)
    .scale(box.width / span(distortion.a, distortion.c) || 1, box.height / span(distortion.b, distortion.d) || 1)
    .multiply(distortion)
    .translate(
      clientLeft + Number.parseFloat(paddingLeft) - width / 2,
      clientTop + Number.parseFloat(paddingTop) - height / 2,
    )
}
