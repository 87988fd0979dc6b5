/** The marks on a step's targets. They lie over the copy, where nothing of the page can clip, cover or fade them. */

/** Scrolling areas and iframes around an element, from the inside out, up to the copy's own window. */
function* holdersOf(element: Element, stage: HTMLIFrameElement): Generator<Element> {
  for (let at: Element | null | undefined = element; at;) {
    const parent: Node | null = at.assignedSlot ?? at.parentNode
    at =
      parent?.nodeType === Node.ELEMENT_NODE
        ? (parent as Element)
        : ((parent as ShadowRoot | null)?.host ?? at.ownerDocument.defaultView?.frameElement)
    if (at === stage) return
    if (at) yield at
  }
}

/** From the corner of `within`, which is the element's own document or one that holds it. */
function boxOf(element: Element, within: Document): DOMRect | undefined {
  // One with `display: contents` has no box of its own.
  const contents = element.ownerDocument.createRange()
  contents.selectNodeContents(element)
  const shape = [element, contents].find((it) => it.getClientRects().length > 0)
  const box = shape?.getBoundingClientRect()
  for (let inner = element.ownerDocument; box && inner !== within;) {
    const iframe = inner.defaultView?.frameElement
    if (!iframe) return undefined
    const { x, y } = iframe.getBoundingClientRect()
    const { paddingLeft, paddingTop } = getComputedStyle(iframe)
    box.x += x + iframe.clientLeft + parseFloat(paddingLeft)
    box.y += y + iframe.clientTop + parseFloat(paddingTop)
    inner = iframe.ownerDocument
  }
  return box
}

/** How far to scroll to have the middle of something in view. Nothing, if it is. */
function distance(start: number, size: number, from: number, room: number): number {
  const isShown =
    size > room
      ? start < from + room && start + size > from
      : start + size / 2 >= from && start + size / 2 <= from + room
  return isShown ? 0 : start + size / 2 - (from + room / 2)
}

/** An action scrolls to its target after the copy was taken. Not `scrollIntoView`, which would move the report too. */
export function reveal(target: Element, stage: HTMLIFrameElement): void {
  for (const holder of holdersOf(target, stage)) {
    const { ownerDocument: own } = holder
    const box = boxOf(target, own)
    if (!box) return
    const isWindow = holder === own.scrollingElement
    const view = isWindow ? new DOMRect(0, 0, holder.clientWidth, holder.clientHeight) : holder.getBoundingClientRect()
    const [left, top] = [
      distance(box.x, box.width, view.x, view.width),
      distance(box.y, box.height, view.y, view.height),
    ]
    holder.scrollBy({ left, top, behavior: 'instant' })
  }
}

export function marksFor(targets: Element[], stage: HTMLIFrameElement): HTMLElement[] {
  const percent = (length: number, of: string): string => `${(100 * length) / Number(of)}%`
  return targets.flatMap((target) => {
    const box = stage.contentDocument && boxOf(target, stage.contentDocument)
    if (!box) return []
    const mark = Object.assign(document.createElement('div'), {
      className: 'target',
      role: 'img',
      ariaLabel: 'The target',
    })
    const [left, width] = [box.x, box.width].map((it) => percent(it, stage.width))
    const [top, height] = [box.y, box.height].map((it) => percent(it, stage.height))
    Object.assign(mark.style, { left, top, width, height })
    return mark
  })
}
