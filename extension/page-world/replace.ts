type AnyFunction = (...args: never[]) => unknown

/** Puts `apply` in place of a built-in function. A proxy keeps its name, its length and its look of native code. */
export function replaceMethod<Owner extends object, Name extends keyof Owner, Self = Owner>(
  owner: Owner,
  name: Name,
  apply: (args: unknown[], native: (...args: unknown[]) => unknown, self: Self) => unknown,
): void {
  if (typeof owner[name] !== 'function') return
  owner[name] = new Proxy(owner[name] as AnyFunction, {
    apply: (native, self: Self, args: unknown[]) =>
      apply(args, (...given) => Reflect.apply(native, self, given) as unknown, self),
  }) as Owner[Name]
}

/** Puts `get` in place of a built-in getter. */
export function replaceGetter<Owner extends object>(
  owner: Owner,
  name: string,
  get: (native: unknown) => unknown,
): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name) as { get(): unknown } | undefined
  if (!descriptor) return
  replaceMethod(descriptor, 'get', (_args, native) => get(native()))
  Object.defineProperty(owner, name, descriptor)
}
