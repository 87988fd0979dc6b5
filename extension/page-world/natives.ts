/** A page may replace or remove the methods of built-in objects, which the code that encodes a value calls. */
const { get, getOwnPropertyDescriptor, ownKeys, set } = Reflect

let methods: { owner: object; key: PropertyKey; native: unknown; replaced?: unknown }[] = []

/** Only in our own tabs, and before the page's first script. */
export function rememberNatives(): void {
  methods = [Object, Array, Array.prototype, Map.prototype, Set.prototype, String.prototype, JSON].flatMap((owner) =>
    ownKeys(owner)
      .map((key) => ({ owner, key, native: getOwnPropertyDescriptor(owner, key)?.value as unknown }))
      .filter(({ native }) => typeof native === 'function'),
  )
}

/** Runs `work` with the browser's own methods in place. It iterates by index, since iterators may be gone too. */
export function withNatives<T>(work: () => T): T {
  for (let i = 0; i < methods.length; i++) {
    const method = methods[i]!
    method.replaced = get(method.owner, method.key)
    if (method.replaced !== method.native) set(method.owner, method.key, method.native)
  }
  try {
    return work()
  } finally {
    for (let i = 0; i < methods.length; i++) {
      const { owner, key, native, replaced } = methods[i]!
      if (replaced !== native) set(owner, key, replaced)
    }
  }
}
