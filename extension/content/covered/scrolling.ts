/** Scroll events come with a frame, so in a hidden page a scroll is found by looking. */

const positions = new Map<Element, string>()
/** What has scrolled in the last frame, and ends its scroll in this one unless it has moved again. */
let moving = new Set<Element>()

function hasMoved(element: Element): boolean {
  const { scrollLeft, scrollTop } = element
  const position = scrollLeft === 0 && scrollTop === 0 ? undefined : `${scrollLeft} ${scrollTop}`
  if (position === positions.get(element)) return false
  if (position === undefined) positions.delete(element)
  else positions.set(element, position)
  // One that is removed or no longer drawn loses its position without an event.
  return element.checkVisibility()
}

function fire(element: Element, type: string): void {
  const isPage = element === document.scrollingElement
  ;(isPage ? document : element).dispatchEvent(new Event(type, { bubbles: isPage }))
}

export function noteScrolling(elements: Element[]): void {
  positions.clear()
  elements.forEach(hasMoved)
}

/** Fires the events of those `elements` that have scrolled, and of any that have before. True if there were some. */
export function reportScrolling(elements: Element[]): boolean {
  const page = document.scrollingElement ?? document.documentElement
  const moved = new Set([...(page ? [page] : []), ...positions.keys(), ...moving, ...elements].filter(hasMoved))
  const stopped = [...moving].filter((element) => !moved.has(element))
  moving = moved
  for (const element of moved) fire(element, 'scroll')
  for (const element of stopped) fire(element, 'scrollend')
  return moved.size > 0
}
