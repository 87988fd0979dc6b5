/** How the argument of `evaluate` gets into the page. */
import { types } from 'node:util'
import { stringify, uneval } from 'devalue'
import { checkOptionNames } from '../../core/options/arguments.ts'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import { targetOf } from './target.ts'

/** A value that a document keeps under `id`, or one of which Node has a `copy`, or both. */
export interface Remote<T = unknown> {
  id?: string
  copy?: { value: T }
}

/** The key under which a handle keeps its `Remote`. */
export const REMOTE: unique symbol = Symbol.for('ridealong.remote')

type SentWhole = ((...args: never[]) => unknown) | Date | RegExp | URL | Error | ArrayBuffer | ArrayBufferView

/** An argument as the page gets it: each handle in it has become its value. */
export type Unboxed<Arg> = Arg extends { jsonValue(): Promise<infer Value>; dispose(): unknown }
  ? Value
  : Arg extends SentWhole | Map<unknown, unknown> | Set<unknown>
    ? Arg
    : Arg extends object
      ? { [Key in keyof Arg]: Unboxed<Arg[Key]> }
      : Arg

/** How the argument gets into the page. */
export interface EvaluateOptions {
  /** Functions in the argument stay in the spec, and the page calls them as exposed ones. By default they are refused. */
  exposeFunctions?: boolean
}

/** Stands in an argument for a function that is exposed under `name`. */
class Callback {
  readonly name: string = `__ridealong_${crypto.randomUUID()}`
}

export function remoteOf(value: unknown): Remote | undefined {
  return typeof value === 'object' && value !== null && REMOTE in value ? (value[REMOTE] as Remote) : undefined
}

const { isMap, isSet } = types

function isBuiltIn(value: object): boolean {
  const { isDate, isRegExp, isAnyArrayBuffer, isNativeError, isBoxedPrimitive, isPromise } = types
  const tests = [isDate, isRegExp, isAnyArrayBuffer, isNativeError, isBoxedPrimitive, isPromise, ArrayBuffer.isView]
  return tests.some((test) => test(value)) || value instanceof URL || value instanceof URLSearchParams
}

/** An instance of a class becomes a plain object with its own fields. */
function toPlain(
  value: unknown,
  seen: Map<object, unknown>,
  onFunction?: (callback: () => unknown) => Callback,
): unknown {
  if (typeof value === 'function' && onFunction) return onFunction(value as () => unknown)
  if (typeof value !== 'object' || value === null || value instanceof Callback || isBuiltIn(value)) return value
  const remote = remoteOf(value)
  if (remote) return remote.id === undefined ? remote.copy?.value : value
  if (targetOf(value)) throw new Error('it holds a locator, a frame or a page')
  if (seen.has(value)) return seen.get(value)
  const inner = (item: unknown): unknown => toPlain(item, seen, onFunction)
  const copy: object = isMap(value)
    ? new Map()
    : isSet(value)
      ? new Set()
      : Array.isArray(value)
        ? Array.from({ length: value.length })
        : {}
  seen.set(value, copy)
  if (isMap(copy)) for (const [key, item] of value as typeof copy) copy.set(inner(key), inner(item))
  else if (isSet(copy)) for (const item of value as typeof copy) copy.add(inner(item))
  else for (const [key, item] of Object.entries(value)) Reflect.set(copy, key, inner(item))
  return copy
}

/** Checks the options of `evaluate`, and gives its argument with the functions in it exposed, if they ask for that. */
export async function withCallbacks(
  arg: unknown,
  options: EvaluateOptions | undefined,
  expose: (name: string, callback: () => unknown) => Promise<unknown>,
): Promise<unknown> {
  // A second value for the function would be lost in the place of the options.
  if (options !== undefined && typeof options !== 'object') {
    const remedy = 'Put several into an object or an array.'
    throw new RidealongError('InvalidArgument', 'evaluate() passes one argument to its function', remedy)
  }
  checkOptionNames('evaluate()', options ?? undefined, ['exposeFunctions', 'signal', 'timeout'])
  if (!options?.exposeFunctions) return arg
  const exposing: Promise<unknown>[] = []
  const plain = toPlain(arg, new Map(), (callback) => {
    const standIn = new Callback()
    exposing.push(expose(standIn.name, callback))
    return standIn
  })
  await Promise.all(exposing)
  return plain
}

/** A value for a page that reads data and runs no source text: what an exposed function gives or throws. */
export function encodeForPage(value: unknown): string {
  return stringify(toPlain(value, new Map()), {
    Error: (item: unknown) => types.isNativeError(item) && [item.name, item.message, item.stack],
    Handle: (item: unknown) => remoteOf(item)?.id,
  })
}

/** Source text for the argument. It reads each handle's value with `__held`. */
export function argumentSource(arg: unknown): string {
  try {
    return uneval(toPlain(arg, new Map()), (value: unknown, js) => {
      if (value instanceof Callback) return js`((...args) => window[${value.name}](...args))`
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
