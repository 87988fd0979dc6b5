/** How the argument of `evaluate` gets into the page. */
import { types } from 'node:util'
import { uneval } from 'devalue'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import { targetOf } from './target.ts'

/** A value that a document keeps under `id`, or one of which Node has a `copy`, or both. */
export interface Remote<T = unknown> {
  id?: string
  copy?: { value: T }
}

/** The key under which a handle keeps its `Remote`. */
export const REMOTE: unique symbol = Symbol.for('ridealong.remote')

/** An argument that the page gets as an `Arg`. It, or any of its fields, may be a handle. For a field, give the type of `Arg`. */
export type WithHandles<Arg> =
  | Arg
  | { jsonValue(): Promise<Arg>; dispose(): unknown }
  | { [Key in keyof Arg]: WithHandles<Arg[Key]> }

export function remoteOf(value: unknown): Remote | undefined {
  return typeof value === 'object' && value !== null && REMOTE in value ? (value[REMOTE] as Remote) : undefined
}

function isBuiltIn(value: object): boolean {
  const { isDate, isRegExp, isMap, isSet, isAnyArrayBuffer, isNativeError, isBoxedPrimitive, isPromise } = types
  const tests = [
    isDate,
    isRegExp,
    isMap,
    isSet,
    isAnyArrayBuffer,
    isNativeError,
    isBoxedPrimitive,
    isPromise,
    ArrayBuffer.isView,
  ]
  return tests.some((test) => test(value)) || value instanceof URL || value instanceof URLSearchParams
}

/** An instance of a class becomes a plain object with its own fields. */
function toPlain(value: unknown, seen: Map<object, unknown>): unknown {
  if (typeof value !== 'object' || value === null || isBuiltIn(value)) return value
  const remote = remoteOf(value)
  if (remote) return remote.id === undefined ? remote.copy?.value : value
  if (targetOf(value)) throw new Error('it holds a locator, a frame or a page')
  if (seen.has(value)) return seen.get(value)
  const copy: object = Array.isArray(value) ? Array.from({ length: value.length }) : {}
  seen.set(value, copy)
  for (const [key, item] of Object.entries(value)) Reflect.set(copy, key, toPlain(item, seen))
  return copy
}

/** Source text for the argument. It reads each handle's value with `__held`. */
export function argumentSource(arg: unknown): string {
  try {
    return uneval(toPlain(arg, new Map()), (value: unknown, js) => {
      if (!types.isNativeError(value)) return remoteOf(value) && js`__held(${remoteOf(value)?.id})`
      return js`Object.assign(new Error(${value.message}), ${{ name: value.name, stack: value.stack }})`
    })
  } catch (error) {
    throw new RidealongError(
      'InvalidArgument',
      `the argument cannot be sent to the page: ${messageOf(error)}`,
      'Pass data or a handle. To work on an element, use locator.evaluate().',
    )
  }
}
