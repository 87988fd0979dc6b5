import { Script } from 'node:vm'
import { parse, uneval } from 'devalue'
import { hasCode, messageOf, RidealongError } from '../../shared/errors.ts'
import { NAVIGATED_AWAY } from '../../shared/protocol/commands/tab.ts'
import type { Query } from '../../shared/query.ts'
import type { Tab } from './tab.ts'

/** A function to run in the page, or the source of an expression. It cannot use the spec's variables. */
export type PageFunction<Args extends unknown[], R> = string | ((...args: Args) => R | Promise<R>)

/** The names that compilers write into a function's text, which the page does not have. */
export const PRELUDE = 'const __name = (f) => f, __vite_ssr_dynamic_import__ = (url) => import(url);'

export function isExpression(source: string): boolean {
  try {
    return Boolean(new Script(`(${source}\n)`))
  } catch {
    return false
  }
}

/** Source text for one expression whose value is the function, or the value of the string. */
export function sourceOf(subject: PageFunction<never, unknown>): string {
  const text = String(subject).trim()
  if (typeof subject !== 'string') {
    // The text of a method has no `function` before it.
    const expression = [text, text.replace(/^(async )?/, '$1function ')].find(isExpression)
    if (expression) return `(${expression})`
    throw new RidealongError('InvalidArgument', 'this function has no source text to send to the page')
  }
  const bare = text.replace(/;+$/, '')
  if (isExpression(bare)) return `(${bare}\n)`
  // Statements give the value of the last one, if that is an expression.
  for (let end = bare.length; (end = Math.max(bare.lastIndexOf(';', end - 1), bare.lastIndexOf('\n', end - 1))) > 0;) {
    const returning = `(() => {${bare.slice(0, end)};return (${bare.slice(end + 1)}\n)})()`
    if (isExpression(returning)) return returning
  }
  if (isExpression(`() => {${text}\n}`)) return `(() => {${text}\n})()`
  throw new RidealongError('InvalidArgument', 'the code to evaluate is not valid JavaScript', text.slice(0, 200))
}

export function argumentSource(arg: unknown): string {
  try {
    return uneval(arg)
  } catch (error) {
    throw new RidealongError(
      'InvalidArgument',
      `the argument cannot be sent to the page: ${messageOf(error)}`,
      'Pass plain data. To work on an element, use locator.evaluate().',
    )
  }
}

export function decodeValue(text: string): unknown {
  return parse(text, {
    Error: ([name, message, stack]: string[]) => Object.assign(new Error(message), { name, stack }),
  })
}

/** A function that only reads can then be run again in the next document. */
export function hasNavigatedAway(error: unknown): boolean {
  return hasCode(error, 'EvaluateFailed') && error.message.includes(NAVIGATED_AWAY)
}

export interface Evaluation {
  title: string
  timeout: number
  frame?: number
  query?: Query
  elements?: 'none' | 'one' | 'all'
}

export async function evaluate<R>(
  tab: Tab,
  how: Evaluation,
  subject: PageFunction<never, R>,
  arg: unknown,
): Promise<R> {
  const source = `(() => {${PRELUDE} return [${sourceOf(subject)}, ${argumentSource(arg)}]})`
  const outcome = await tab.send('tab.evaluate', { query: [], elements: 'none', ...how, source })
  if ('value' in outcome) return decodeValue(outcome.value) as R
  const hint = outcome.thrown.startsWith('ReferenceError')
    ? "The function runs in the page, which lacks the spec's variables. Pass them as its argument."
    : undefined
  throw new RidealongError('EvaluateFailed', `the page threw ${outcome.thrown}`, hint)
}
