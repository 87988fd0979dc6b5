/** Checks of what a spec passes. An argument that is misread in silence makes a step that cannot fail. */
import { types } from 'node:util'
import { RidealongError } from '../../shared/errors.ts'
import { didYouMean } from '../../shared/tree/similarity.ts'

/** Refuses what is no object of options, and any option that is set and not among `names`. */
export function checkOptionNames(method: string, options: unknown, names: readonly string[]): void {
  if (options === undefined) return
  const all = `Its options are ${names.join(', ')}.`
  if (Object.prototype.toString.call(options) !== '[object Object]') {
    const given = typeof options === 'boolean' || typeof options === 'number' ? String(options) : kindOf(options)
    throw new RidealongError('InvalidArgument', `${method} takes an object of options there, and got ${given}`, all)
  }
  for (const [name, value] of Object.entries(options!)) {
    if (value === undefined || names.includes(name)) continue
    throw new RidealongError(
      'InvalidArgument',
      `${method} has no option \`${name}\``,
      didYouMean(name, [...names]),
      all,
    )
  }
}

function kindOf(value: unknown): string {
  if (value === null) return 'null'
  return Array.isArray(value) ? 'a list' : types.isRegExp(value) ? 'a RegExp' : `a ${typeof value}`
}

/** A test of a URL that may not be asynchronous: a promise would count as a yes. */
export function answeringAtOnce(predicate: (url: URL) => unknown): (url: URL) => boolean {
  const refusal = (): Error =>
    new RidealongError(
      'InvalidArgument',
      'a function that tests a URL has to answer at once, and this one gives a promise',
      'Remove `async`, or use expect.poll().',
    )
  if (types.isAsyncFunction(predicate)) throw refusal()
  return (url) => {
    const verdict = predicate(url)
    if (types.isPromise(verdict)) throw refusal()
    return Boolean(verdict)
  }
}
