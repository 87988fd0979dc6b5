/**
 * Chrome answers an element's `labels` by walking its whole tree, so asking every control takes quadratic time. Here
 * each label is asked for its control instead, once.
 */
const NONE: readonly HTMLLabelElement[] = []

let byRoot: Map<Node, Map<Element, HTMLLabelElement[]>> | undefined

export function rememberLabels(): void {
  byRoot = new Map()
}

export function forgetLabels(): void {
  byRoot = undefined
}

function labelsIn(root: ParentNode): Map<Element, HTMLLabelElement[]> {
  const byControl = new Map<Element, HTMLLabelElement[]>()
  for (const label of root.querySelectorAll('label')) {
    const { control } = label
    if (control) byControl.set(control, [...(byControl.get(control) ?? []), label])
  }
  return byControl
}

export function labelsOf(element: Element): readonly HTMLLabelElement[] {
  if (!('labels' in element)) return NONE
  if (!byRoot) return [...((element as HTMLInputElement).labels ?? NONE)]
  const root = element.getRootNode() as ParentNode
  if (!byRoot.has(root)) byRoot.set(root, labelsIn(root))
  return byRoot.get(root)!.get(element) ?? NONE
}
