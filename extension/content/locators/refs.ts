interface Keys {
  /** Random, so that a key from another document means nothing here. */
  prefix: string
  last: number
  byElement: WeakMap<Element, string>
  byKey: Map<string, WeakRef<Element>>
}

/** On the global object, since the driver and the reader are bundled apart. */
const keys = ((window as { ridealongKeys?: Keys }).ridealongKeys ??= {
  prefix: `k${crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36)}_`,
  last: 0,
  byElement: new WeakMap(),
  byKey: new Map(),
})
const forgotten = new FinalizationRegistry<string>((key) => keys.byKey.delete(key))

/** A key for this very element, which no other in any document has. Node gives it a short name such as `e5`. */
export function refOf(element: Element): string {
  let key = keys.byElement.get(element)
  if (!key) {
    keys.byElement.set(element, (key = keys.prefix + ++keys.last))
    keys.byKey.set(key, new WeakRef(element))
    forgotten.register(element, key)
  }
  return key
}

/** Also one that has left the document. */
export function keptElementOf(key: string): Element | undefined {
  return keys.byKey.get(key)?.deref()
}

export function elementOf(key: string): Element | undefined {
  const element = keptElementOf(key)
  return element?.isConnected && element.ownerDocument === document ? element : undefined
}
