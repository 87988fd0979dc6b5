/** An element's own property. On a form, a field named `id` or `children` would be read instead. */
export function builtin<K extends 'children' | 'id' | 'localName'>(element: Element, key: K): Element[K] {
  const value: unknown = element[key]
  return (typeof value === 'string' ? value : Reflect.get(Element.prototype, key, element)) as Element[K]
}
