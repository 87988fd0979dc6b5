import { Script } from 'node:vm'
import { parse } from 'devalue'
import { hasCode, RidealongError } from '../../shared/errors.ts'
import { NAVIGATED_AWAY, type Keeping, HANDLE_GONE } from '../../shared/protocol/commands/tab.ts'
import type { Query } from '../../shared/query.ts'
import { argumentSource } from './arguments.ts'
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

/** Without the semicolons and comments after the last statement. */
function withoutEnding(text: string): string {
  const comment = Math.max(text.lastIndexOf('//'), text.lastIndexOf('/*'))
  const endsInComment =
    /^(?:\/\/.*|\/\*[^]*\*\/)$/.test(text.slice(comment)) && /(?:^|[\s;])$/.test(text.slice(comment - 1, comment))
  const shorter = (endsInComment ? text.slice(0, comment) : text.replace(/;$/, '')).trimEnd()
  const isValid = (): boolean => isExpression(shorter) || isExpression(`() => {${shorter}\n}`)
  return shorter !== text && isValid() ? withoutEnding(shorter) : text
}

/** What Istanbul writes into a function that it measures. The page has no such counters. */
const COVERAGE_COUNTER = /\bcov_[a-z\d]+\(\)\.[bfs](?:\[\d+\])+\+\+/g

/** Source text for one expression whose value is the function, or the value of the string. */
export function sourceOf(subject: PageFunction<never, unknown>): string {
  const text = String(subject).replace(COVERAGE_COUNTER, '0').trim()
  if (typeof subject !== 'string') {
    // The text of a method has no `function` before it.
    const expression = [text, text.replace(/^(async )?/, '$1function ')].find(isExpression)
    if (expression) return `(${expression})`
    throw new RidealongError('InvalidArgument', 'this function has no source text to send to the page')
  }
  const bare = withoutEnding(text)
  if (isExpression(bare)) return `(${bare}\n)`
  const wrapped = asFunctionBody(text, bare)
  if (!/\b(?:var|function)\b/.test(bare)) return wrapped
  // What a script declares is global. Only `eval` can make it so, where the page's policy allows that.
  return `(() => { try { (0, eval)('') } catch { return ${wrapped} } return (0, eval)(${JSON.stringify(text)}) })()`
}

/** Statements give the value of the last one, if that is an expression. */
function asFunctionBody(text: string, bare: string): string {
  for (let end = bare.length; (end = Math.max(bare.lastIndexOf(';', end - 1), bare.lastIndexOf('\n', end - 1))) > 0;) {
    const returning = `(() => {${bare.slice(0, end)};return (${bare.slice(end + 1)}\n)})()`
    if (isExpression(returning)) return returning
  }
  if (isExpression(`() => {${text}\n}`)) return `(() => {${text}\n})()`
  throw new RidealongError('InvalidArgument', 'the code to evaluate is not valid JavaScript', text.slice(0, 200))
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

/** Runs `subject` on `args`. If the page keeps the result, the value that comes back is a `Kept`. */
export async function runInPage(
  tab: Tab,
  how: Evaluation,
  subject: PageFunction<never, unknown>,
  args: unknown[],
  keeping: Keeping = 'copy',
): Promise<{ value: unknown; frame: number }> {
  const source = `((__held) => {${PRELUDE} return [${sourceOf(subject)}, ${argumentSource(args)}, '${keeping}']})`
  const outcome = await tab.send('tab.evaluate', { query: [], elements: 'none', ...how, source })
  if ('value' in outcome) return { value: decodeValue(outcome.value), frame: outcome.frame }
  if (outcome.thrown === HANDLE_GONE) {
    const remedy = 'A handle works in the document that it came from, until that is left or the handle is disposed of.'
    throw new RidealongError('StaleRef', `could not ${how.title}: a handle has no value there`, remedy)
  }
  const hint = outcome.thrown.startsWith('ReferenceError')
    ? "The function runs in the page, which lacks the spec's variables. Pass them as its argument."
    : undefined
  throw new RidealongError('EvaluateFailed', `the page threw ${outcome.thrown}`, hint)
}

export async function evaluate<R>(
  tab: Tab,
  how: Evaluation,
  subject: PageFunction<never, R>,
  arg: unknown,
): Promise<R> {
  return (await runInPage(tab, how, subject, [arg])).value as R
}
