import { escapeRegex } from '../../shared/escape-regex.ts'
import { quote } from '../../shared/text-pattern.ts'
import { isGeneratedSegment } from '../steps/background.ts'
import type { RequestCheck } from '../steps/step.ts'
import { objectSource } from './literals.ts'

/** The URL as a spec says it: from the root if it is on the project's own site. */
export function urlSource(url: string, baseURL: string | undefined): string {
  const origin = baseURL === undefined ? undefined : new URL(baseURL).origin
  return quote(
    origin && url.startsWith(`${origin}/`) && url[origin.length + 1] !== '/' ? url.slice(origin.length) : url,
  )
}

/** The URL itself, or a pattern for its end if it holds an id or a token. */
export function expectedUrl(url: string, baseURL: string | undefined, typed: readonly string[]): string {
  const { origin } = URL.canParse(url) ? new URL(url) : { origin: '' }
  const parts = url.slice(origin.length).split(/([/?&=#])/)
  const isKept = (part: string, i: number): boolean =>
    parts[i + 1] === '=' || !isGeneratedSegment(new URLSearchParams(`v=${part}`).get('v') ?? part, typed)
  // A glob would be read into these characters.
  if (parts.every(isKept) && !/[*{}\\]/.test(url)) return urlSource(url, baseURL)
  const patternOf = (part: string): string => (/^\d+$/.test(part) ? String.raw`\d+` : '[^/?&#]+')
  return `/${parts.map((part, i) => (isKept(part, i) ? escapeRegex(part) : patternOf(part))).join('')}$/`
}

/** What `toHaveRequest` takes. Of the query and the body, it has the fields that hold what the test typed. */
export function requestSource({ call, body, response }: RequestCheck, typed: readonly string[]): string {
  const echoed = (fields: Iterable<[string, string]>): string | undefined => {
    const all = [...fields]
    const isSingle = (name: string): boolean => all.filter(([other]) => other === name).length === 1
    const own = all.filter(([name, value]) => typed.includes(value) && isSingle(name)).slice(0, 4)
    return objectSource(Object.fromEntries(own.map(([name, value]) => [name, quote(value)])))
  }
  return objectSource({
    method: quote(call.method),
    url: quote(call.glob),
    operation: call.operation && quote(call.operation),
    query: echoed(call.parsed.searchParams),
    body: body ?? echoed(Object.entries(call.fields ?? {})),
    status: call.status,
    response,
  })!
}
