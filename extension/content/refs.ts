const refs = new WeakMap<Element, string>()
const elements = new Map<string, WeakRef<Element>>()
const forgotten = new FinalizationRegistry<string>((ref) => elements.delete(ref))
let lastRef = 0

/** A name for this very element, for as long as its document lasts. */
export function refOf(element: Element): string {
  let ref = refs.get(element)
  if (!ref) {
    refs.set(element, (ref = `e${++lastRef}`))
    elements.set(ref, new WeakRef(element))
    forgotten.register(element, ref)
  }
  return ref
}

export function elementOf(ref: string): Element | undefined {
  const element = elements.get(ref)?.deref()
  return element?.isConnected ? element : undefined
}
