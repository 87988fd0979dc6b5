/** What `stub`, `block` and `override` are as rules. */
import { lookup } from 'mrmime'
import { learnFromHeaders } from '../../../core/secrets/traffic.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { UrlFilter, WireRule } from '../../../shared/protocol/net/wire.ts'
import type { UrlMatch } from '../../../shared/url-glob.ts'
import {
  ANSWER_FIELDS,
  assertFields,
  type RequestMatch,
  type RequestMatcher,
  requestMatcher,
} from '../match/request-match.ts'
import type { Rule } from './rules.ts'
import { assertHeaders, assertStubResponse, decideByStub, plainAnswer, type StubAnswer } from './stub.ts'

/** What `net.override()` changes. */
export interface Overrides {
  /** `null` removes a parameter. */
  query?: Record<string, string | number | boolean | null>
  /** `null` removes a header. */
  headers?: Record<string, string | null>
}

/** What a rule needs of its test. */
export interface RuleContext {
  signal: AbortSignal
  fail(error: unknown): void
  warn(message: string): void
}

const ASSETS = ['script', 'stylesheet', 'image', 'font', 'media', 'object', 'other']
const LOADED = ['main_frame', 'sub_frame', ...ASSETS]
/** A worker's fetch and a synchronous XHR look like any other, so they can be diverted only if none is let through. */
const EVERY_TYPE = [...LOADED, 'xmlhttprequest', 'ping']
const LOADED_CONTENT = /^(?:text\/(?:html|css)|(?:text|application)\/javascript|image\/|font\/|audio\/|video\/)/
const MAX_DATA_URL_BYTES = 1024 * 1024

function beforeSending(match: RequestMatch, what: string): RequestMatcher {
  const matcher = requestMatcher(match)
  const late = ANSWER_FIELDS.find((field) => field in matcher.fields)
  if (late)
    throw new RidealongError('InvalidArgument', `${what} cannot match on ${late}: it decides before there is an answer`)
  return matcher
}

function methodOf({ fields: { method } }: RequestMatcher): string | undefined {
  return typeof method === 'string' ? method : undefined
}

/** Whether the browser's rules can tell by themselves what it matches. */
function isPlain(matcher: RequestMatcher): boolean {
  return Object.entries(matcher.fields).every(
    ([key, value]) => value === undefined || key === 'url' || (key === 'method' && methodOf(matcher)),
  )
}

/** `certain` says that the rule answers all that it matches, so that nothing takes the detour for nothing. */
export function divertRules(
  matcher: RequestMatcher,
  certain: boolean,
  elsewhere?: 'block' | `data:${string}`,
): WireRule[] {
  const { filter, catchAll } = matcher.url
  const { type, operation, variables } = matcher.fields
  if (!filter || operation || variables || (type && !['document', ...ASSETS].includes(type))) return []
  const rule = { action: 'divert', filter, method: methodOf(matcher) } as const
  if (certain && isPlain(matcher)) return [{ ...rule, types: EVERY_TYPE, elsewhere }]
  // What comes back from a detour has lost its Origin, which breaks a form post, and a module or a font from another origin.
  if (rule.method && rule.method.toUpperCase() !== 'GET') return []
  const named = type === 'document' ? ['main_frame', 'sub_frame'] : type && [type]
  return [{ ...rule, method: 'GET', types: named ?? (catchAll ? ['main_frame', 'image', 'media'] : LOADED) }]
}

/** Whether a rule is meant for documents or assets, as far as its match and its answer's type tell. */
function isForLoads(matcher: RequestMatcher, answerType = ''): boolean {
  const { type, operation, variables, body } = matcher.fields
  if (type) return type === 'document' || ASSETS.includes(type)
  if (LOADED_CONTENT.test(answerType)) return true
  if (operation || variables || body || (methodOf(matcher) ?? 'GET').toUpperCase() !== 'GET') return false
  const extensions = /\.\{?([\w,]+)\}?[*$/]*$/.exec(matcher.url.label)?.[1]?.split(',') ?? []
  const isLoaded = (extension: string): boolean => LOADED_CONTENT.test(lookup(extension) ?? '')
  return (matcher.url.catchAll && isPlain(matcher)) || extensions.some(isLoaded)
}

export function stubRule(match: RequestMatch, stub: StubAnswer, times: number | undefined, test: RuleContext): Rule {
  const matcher = beforeSending(match, 'a stub')
  if (typeof stub !== 'function') assertStubResponse(stub)
  const certain = typeof stub !== 'function' && times === undefined
  const { status, headers, body } =
    typeof stub !== 'function' && !stub.events ? plainAnswer(stub) : { status: 0, headers: [], body: undefined }
  const type = headers.find(([name]) => name === 'content-type')?.[1] ?? ''
  const inline =
    certain && status === 200 && body && body.length <= MAX_DATA_URL_BYTES
      ? (`data:${type};base64,${body.toString('base64')}` as const)
      : 'block'
  return {
    matcher,
    times: checkTimes(times),
    holds: true,
    loads: isForLoads(matcher, type),
    wire: divertRules(matcher, certain, certain && stub.fail ? 'block' : inline),
    decide: ({ exchange }) => decideByStub(stub, exchange, test.signal, test.fail),
  }
}

export function checkTimes(times: number | undefined): number | undefined {
  if (times === undefined || (Number.isInteger(times) && times > 0)) return times
  throw new RidealongError('InvalidArgument', `times is a whole number above 0, and not ${String(times)}`)
}

export function filterOf({ url }: RequestMatcher, what: string): UrlFilter {
  if (url.filter) return url.filter
  throw new RidealongError(
    'InvalidArgument',
    `${what} takes a glob, a path or a RegExp: the browser applies it, and cannot call a function`,
  )
}

export function blockRule(match: RequestMatch): Rule {
  const matcher = beforeSending(match, 'a block')
  const filter = filterOf(matcher, 'net.block()')
  const wire: WireRule[] = isPlain(matcher)
    ? [{ action: 'block', filter, method: methodOf(matcher) }]
    : divertRules(matcher, false)
  // The hooks block it too, because a site's service worker fetches outside the tab, where the browser's rule is not.
  const loads = !isPlain(matcher) && isForLoads(matcher)
  return { matcher, holds: true, loads, wire, decide: () => ({ fail: 'net::ERR_BLOCKED_BY_CLIENT' }) }
}

export function overrideRule(url: UrlMatch, overrides: Overrides): Rule {
  assertFields(overrides, ['query', 'headers'], 'an override')
  const matcher = requestMatcher({ url })
  const filter = filterOf(matcher, 'net.override()')
  const { headers: givenHeaders = {}, query: givenQuery = {} } = overrides as Overrides
  assertHeaders(givenHeaders)
  const asText = (given: object): [string, string | null][] =>
    Object.entries(given).map(([name, value]) => [name, value === null ? null : String(value)])
  const [headers, query] = [asText(givenHeaders), asText(givenQuery)]
  learnFromHeaders([...headers, ...query].map(([name, value]) => [name, value ?? '']))
  const wire: WireRule[] = []
  if (headers.length > 0) wire.push({ action: 'headers', filter, headers })
  if (query.length > 0) wire.push({ action: 'query', filter, query })
  return {
    matcher,
    // The browser would change the query by a redirect, which a page can see. Headers it changes unseen.
    holds: query.length > 0,
    wire,
    rewrite(exchange) {
      for (const [name, value] of headers) {
        if (value === null) delete exchange.headers[name.toLowerCase()]
        else exchange.headers[name.toLowerCase()] = value
      }
      if (query.length === 0) return {}
      const changed = new URL(exchange.url)
      for (const [name, value] of query) {
        if (value === null) changed.searchParams.delete(name)
        else changed.searchParams.set(name, value)
      }
      return { url: changed.href }
    },
  }
}
