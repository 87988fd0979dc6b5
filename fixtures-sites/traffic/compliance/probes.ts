/** A case does something with a Web API, and gives what the page saw of it. */
export type Cases = Record<string, () => unknown>

export const otherOrigin = location.origin.replace('127.0.0.1', 'localhost')

export function at(path: string, query: Record<string, string | number> = {}): string {
  return `/traffic/${path}?${new URLSearchParams(query as Record<string, string>)}`
}

export function newKey(): string {
  return crypto.randomUUID()
}

export async function outcome(run: () => unknown): Promise<unknown> {
  try {
    return await run()
  } catch (error) {
    return error instanceof Error ? `${error.constructor.name} ${error.name}: ${error.message}` : { thrown: error }
  }
}

export function next<E extends Event>(target: EventTarget, type: string): Promise<E> {
  return new Promise((resolve) => target.addEventListener(type, (event) => resolve(event as E), { once: true }))
}

/** What a script can find out about a class without using it. */
export function shapeOf(constructor: { prototype: object; name: string; length: number }): unknown {
  const { prototype, name, length } = constructor
  const members = Object.entries(Object.getOwnPropertyDescriptors(prototype)).map(([key, { value, get, ...flags }]) => {
    const member: unknown = value ?? get
    return [
      key,
      typeof member === 'function' ? [member.name, member.length, String(member).includes('[native code]')] : member,
      flags.enumerable,
      flags.writable,
    ]
  })
  return { name, length, statics: Object.keys(constructor), members, own: prototype.constructor === constructor }
}
