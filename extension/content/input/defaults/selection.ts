import { shadowRootsAround } from '../flat-tree.ts'

/** The selection as seen from inside the element's tree. The document's own stops at shadow hosts. */
export function selectionAround(element: Element): Selection {
  const root = element.getRootNode() as Node & { getSelection?(): Selection | null }
  // Only a document without a window has no selection, and scripts do not run in those.
  return (root.getSelection?.() ?? getSelection()) as Selection
}

export function selectedRange(near: Element): StaticRange | undefined {
  return getSelection()?.getComposedRanges({ shadowRoots: shadowRootsAround(near) })[0]
}

function isBlock(node: Node | undefined): boolean {
  return node instanceof Element && !/^(?:inline|contents|none)/.test(getComputedStyle(node).display)
}

function inTextAt(container: Node, offset: number, prefersAfter: boolean): [Node, number] {
  const [before, after] = [container.childNodes[offset - 1], container.childNodes[offset]]
  const isAfter = prefersAfter ? after !== undefined : before === undefined
  let leaf: Node | null | undefined = isAfter ? after : before
  while (leaf instanceof HTMLElement && leaf.isContentEditable) leaf = isAfter ? leaf.firstChild : leaf.lastChild
  return leaf instanceof Text ? [leaf, isAfter ? 0 : leaf.length] : [container, offset]
}

/** A caret beside a block is inside one: at the start of the next, or else at the end of the last. */
function caretAt(container: Node, offset: number): [Node, number] {
  const [before, after] = [container.childNodes[offset - 1], container.childNodes[offset]]
  const isAfter = after !== undefined && (before === undefined || isBlock(before))
  let leaf: Node | undefined = isAfter ? after : before
  if (!isBlock(leaf)) return inTextAt(container, offset, isAfter)
  while (leaf instanceof HTMLElement && leaf.isContentEditable && leaf.firstChild)
    leaf = isAfter ? leaf.firstChild : leaf.lastChild!
  if (!(leaf instanceof HTMLBRElement) || !leaf.parentNode) return inTextAt(container, offset, isAfter)
  return [leaf.parentNode, [...leaf.parentNode.childNodes].indexOf(leaf)]
}

/** The same range with its ends in text nodes where it can be, which is how Chrome reports what an edit is about. */
export function inText(range: StaticRange): StaticRange {
  const caret = range.collapsed ? caretAt(range.startContainer, range.startOffset) : undefined
  const [startContainer, startOffset] = caret ?? inTextAt(range.startContainer, range.startOffset, true)
  const [endContainer, endOffset] = caret ?? inTextAt(range.endContainer, range.endOffset, false)
  return new StaticRange({ startContainer, startOffset, endContainer, endOffset })
}
