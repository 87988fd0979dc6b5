import { parse } from 'devalue'
import { encodeValue } from './evaluate.ts'
import { heldValue } from './handles.ts'
import type { PageFeature } from './link.ts'
import { withNatives } from './natives.ts'

const REVIVERS = {
  Error: ([name, message, stack]: string[]) => Object.assign(new Error(message), { name, stack }),
  Handle: heldValue,
}

/** The functions that a spec has exposed to the page. */
export const bindings: PageFeature<string[]> = (first, link) => {
  const calls = new Map<number, PromiseWithResolvers<unknown>>()
  const defined = new Set<string>()
  let lastId = 0

  function define(names: string[]): void {
    for (const name of defined) if (!names.includes(name) && defined.delete(name)) Reflect.deleteProperty(window, name)
    for (const name of names.filter((each) => !defined.has(each))) {
      defined.add(name)
      Reflect.set(window, name, (...args: unknown[]) => {
        const call = Promise.withResolvers()
        calls.set(++lastId, call)
        link.call('toWorker', { topic: 'binding', data: { id: lastId, name, args: encodeValue(args) } })
        return call.promise
      })
    }
  }

  link.handle('settleBinding', ({ id, value, error }: { id: number; value?: string; error?: string }) => {
    const call = calls.get(id)
    try {
      if (value === undefined) throw new Error(error)
      call?.[error === undefined ? 'resolve' : 'reject'](withNatives(() => parse(value, REVIVERS)))
    } catch (thrown) {
      call?.reject(thrown)
    }
    calls.delete(id)
  })
  define(first)
  return { update: define }
}
