/** Wrappers that keep the name, the length and the native look of what they wrap. */

type Around<This, Args extends unknown[]> = (native: (...args: Args) => unknown, self: This, args: Args) => unknown

function wrapped<This, Args extends unknown[]>(native: object, around: Around<This, Args>): object {
  return new Proxy(native as (...args: Args) => unknown, {
    apply: (target, self: This, args: Args) => around((...given) => Reflect.apply(target, self, given), self, args),
  })
}

export function wrapMethod<This extends object, Args extends unknown[] = unknown[]>(
  prototype: This,
  name: string,
  around: Around<This, Args>,
): void {
  const native: unknown = Reflect.get(prototype, name)
  if (typeof native === 'function') Reflect.set(prototype, name, wrapped(native, around))
}

export function wrapAccessor<This extends object, Args extends unknown[] = unknown[]>(
  prototype: This,
  name: string,
  kind: 'get' | 'set',
  around: Around<This, Args>,
): void {
  const native = Object.getOwnPropertyDescriptor(prototype, name)?.[kind]
  if (native) Object.defineProperty(prototype, name, { [kind]: wrapped(native, around) })
}
