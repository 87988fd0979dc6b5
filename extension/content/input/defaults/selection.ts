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
