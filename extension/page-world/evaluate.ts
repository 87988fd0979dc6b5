import { stringify } from 'devalue'
import type { Evaluated } from '../../framework/shared/protocol/commands/tab.ts'
import { installHandles } from './handles.ts'
import { hooksOf, type Build } from './hooks-object.ts'
import { beginScript } from './input/gesture.ts'
import type { PageLink } from './link.ts'
import { rememberNatives, withNatives } from './natives.ts'

const KEPT_AS_THEY_ARE = /^\[object (?:Date|RegExp|URL|ArrayBuffer|(?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array)\]$/

function jsonOf(value: { toJSON: unknown }): unknown {
  try {
    return (value.toJSON as () => unknown)()
  } catch {
    return {}
  }
}

/** A field whose getter throws is left out. */
function readable(value: object, key: string): [unknown] | [] {
  try {
    return [Reflect.get(value, key)]
  } catch {
    return []
  }
}

/** What Playwright makes of a value: class instances become plain objects, nodes a label, functions `undefined`. */
function toPlain(value: unknown, seen: Map<unknown, unknown>): unknown {
  if (typeof value === 'function' || typeof value === 'symbol') return undefined
  if (typeof value !== 'object' || value === null) return value
  if (seen.has(value)) return seen.get(value)
  if (value === window) return 'ref: <Window>'
  if (value instanceof Node) return value instanceof Document ? 'ref: <Document>' : 'ref: <Node>'
  if (value instanceof Error || KEPT_AS_THEY_ARE.test(Object.prototype.toString.call(value))) return value
  if (value instanceof Map) return new Map([...value].map(([key, item]) => [toPlain(key, seen), toPlain(item, seen)]))
  if (value instanceof Set) return new Set([...value].map((item) => toPlain(item, seen)))

  const keys = Object.keys(value).filter((key) => key !== '__proto__')
  if (keys.length === 0 && 'toJSON' in value) return toPlain(jsonOf(value), seen)
  const copy: object = Array.isArray(value) ? Array.from({ length: value.length }) : {}
  seen.set(value, copy)
  for (const key of keys) for (const item of readable(value, key)) Reflect.set(copy, key, toPlain(item, seen))
  return copy
}

export function encodeValue(value: unknown): string {
  const reducers = { Error: (item: unknown) => item instanceof Error && [item.name, item.message, item.stack] }
  return withNatives(() => stringify(toPlain(value, new Map()), reducers))
}

function describeThrown(error: unknown): string {
  if (error instanceof Error) return `${error.name}: ${error.message}`
  return typeof error === 'object' ? JSON.stringify(error) : String(error as string)
}

export function installEvaluate(link: PageLink): void {
  /** The arguments that go before the spec's own, by the token of the call that they are for. */
  const lent = new Map<string, [Element | Element[]]>()
  const indirectEval = window.eval
  const handles = installHandles(link)
  rememberNatives()

  async function evaluate(token: string, build: Build): Promise<Evaluated> {
    const first = lent.get(token) ?? []
    lent.delete(token)
    link.call('evaluate.begun', token)
    const endScript = beginScript()
    try {
      const [subject, args, keeping] = build(handles.get)
      const result: unknown = await (typeof subject === 'function' ? subject(...first, ...args) : subject)
      return {
        value: encodeValue(
          keeping === 'copy'
            ? result
            : { ...(keeping === 'both' && { copy: { value: result } }), ...handles.keep(result) },
        ),
      }
    } catch (error) {
      return { thrown: describeThrown(error) }
    } finally {
      endScript()
      link.call('evaluate.ended', token)
    }
  }

  hooksOf()!.evaluate = evaluate
  link.handle('evaluate', ({ token, source }: { token: string; source: string }) =>
    evaluate(token, indirectEval(source) as Build),
  )
  link.handle('lend', ({ token, all }: { token: string; all: boolean }, element) => {
    const [list] = lent.get(token) ?? [[]]
    if (all && element && Array.isArray(list)) list.push(element)
    lent.set(token, [all ? list : element!])
  })
}
