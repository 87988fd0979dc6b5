/** Where Tab starts and keys scroll while nothing has focus: the last press, or where the focused element was. */

let point: Range | undefined

export function setStartingPoint(element: Element): void {
  // A range stays in place when its element is removed.
  point = new Range()
  point.selectNodeContents(element)
}

export function clearStartingPoint(): void {
  point = undefined
}

export function startingElement(): Element | null {
  const container = point?.startContainer
  if (!point || !container?.isConnected || !(container instanceof Element)) return null
  if (point.startOffset === 0) return container
  let before = container.childNodes[point.startOffset - 1] ?? null
  while (before && !(before instanceof Element)) before = before.previousSibling
  let last = before instanceof Element ? before : null
  while (last?.lastElementChild) last = last.lastElementChild
  return last ?? container
}
