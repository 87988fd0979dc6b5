type Method = (...args: never[]) => unknown

/** Replaces a method. As a proxy it keeps the original's name and length, and still prints as native code. */
export function wrapMethod<T extends Record<K, Method>, K extends keyof T>(
  owner: T,
  name: K,
  wrapper: (self: T, args: Parameters<T[K]>, original: (...args: unknown[]) => ReturnType<T[K]>) => unknown,
): void {
  owner[name] = new Proxy(owner[name], {
    apply: (target, self: T, args: Parameters<T[K]>) =>
      wrapper(self, args, (...given) => Reflect.apply(target, self, given) as ReturnType<T[K]>),
  })
}

export function wrapGetter<T extends object, K extends keyof T & string>(
  prototype: T,
  name: K,
  wrapper: (self: T, original: () => T[K]) => T[K],
): void {
  const getter = Object.getOwnPropertyDescriptor(prototype, name)?.get
  if (!getter) return
  const get = new Proxy(getter, {
    apply: (target, self: T) => wrapper(self, () => Reflect.apply(target, self, []) as T[K]),
  })
  Object.defineProperty(prototype, name, { get })
}

type Hooked = 'BroadcastChannel' | 'EventSource' | 'SharedWorker' | 'WebSocket' | 'XMLHttpRequest'

/** Replaces a global class. The prototype is the original's, so `instanceof` and subclasses work as before. */
export function wrapClass<K extends Hooked>(
  name: K,
  wrapper: (create: () => InstanceType<(typeof globalThis)[K]>, args: unknown[], prototype: object) => object,
): void {
  const Original = globalThis[name]
  const Wrapped = new Proxy(Original, {
    construct: (target, args, newTarget: (typeof globalThis)[K]) =>
      wrapper(
        () => Reflect.construct(target, args, newTarget) as InstanceType<(typeof globalThis)[K]>,
        args,
        newTarget.prototype,
      ),
  })
  Original.prototype.constructor = Wrapped
  globalThis[name] = Wrapped
}

/** Gives one object values of its own in place of its prototype's getters and methods. */
export function shadow(target: object, values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(target, name, { value, configurable: true, writable: true })
  }
}

// Taken before the page's first script, which may fake the clock or wrap listeners.
export const now = Date.now
const { addEventListener } = EventTarget.prototype

export function listen<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
  addEventListener.call(target, type, listener as EventListener)
}
