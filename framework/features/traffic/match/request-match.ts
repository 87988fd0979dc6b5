import { unescape } from 'node:querystring'
import { types } from 'node:util'
import { redactor } from '../../../core/secrets/redactor.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { isUrlPattern, type UrlMatch } from '../../../shared/url-glob.ts'
import type { Body } from '../capture/body.ts'
import type { Exchange, RequestType } from '../capture/exchange.ts'
import { decompressed, mediaType, parseLoosely } from '../content/content.ts'
import { operationsOf } from '../content/graphql.ts'
import { type Difference, differs, isPlainObject, show, subsetDifferences } from './subset.ts'
import { type UrlPattern, urlPattern } from './url-pattern.ts'

/** Each field that is given has to match. Any value in it may be a RegExp, a function, an asymmetric matcher or a schema. */
export interface RequestFields {
  /** Such as `POST`. By default any. */
  method?: string | RegExp
  /** A glob such as `/api/orders`, a regular expression or a function. By default any. */
  url?: UrlMatch
  /** What the request is for, such as `fetch` or `image`. By default any. */
  type?: RequestType
  /** Parameters that the URL must have, among any others. */
  query?: object
  /** Headers that the request must have, among any others. */
  headers?: object
  /** A subset of the JSON or the form, or the whole text. */
  body?: unknown
  /** The name of a GraphQL operation. */
  operation?: string | RegExp
  /** A subset of that operation's variables. */
  variables?: object
  /** Also a class, such as `'5xx'`. */
  status?: number | `${number}xx` | object | ((status: number) => boolean)
  /** Headers that the response must have, among any others. */
  responseHeaders?: object
  /** The response's body, matched as `body` is. */
  response?: unknown
  /** Whether it ended with a network error, or was aborted. */
  failed?: boolean
}

/** The fields, or just a URL, which may have a method before it: `'POST /api/orders'`. */
export type RequestMatch = RequestFields | UrlMatch

export interface Matcher<T> {
  /** Redacted. */
  readonly label: string
  /** Empty for a match. Without `all`, it stops at the first that is certain. */
  differences(item: T, all?: boolean): Difference[]
}

export interface RequestMatcher extends Matcher<Exchange> {
  readonly fields: RequestFields
  readonly url: UrlPattern
}

export const ANSWER_FIELDS = ['status', 'responseHeaders', 'response', 'failed']
const FIELDS = ['method', 'url', 'type', 'query', 'headers', 'body', 'operation', 'variables', ...ANSWER_FIELDS]

const TYPES = 'document fetch xhr eventsource websocket beacon script stylesheet image font media other'.split(' ')
const BROWSER_HEADER = /\.(?:(?:set-)?cookie|origin|referer|user-agent|host|content-length|accept.*|sec-.*)$/

/** A misspelt field would otherwise be left out, and the rest would pass. */
export function assertFields(given: unknown, known: string[], what: string): void {
  if (!isPlainObject(given))
    throw new RidealongError('InvalidArgument', `${what} has to be an object, and is ${show(given)}`)
  const unknown = Object.keys(given).find((key) => !known.includes(key))
  if (unknown)
    throw new RidealongError(
      'InvalidArgument',
      `${what} has no field "${unknown}"`,
      `Its fields are ${known.join(', ')}.`,
    )
}

function fieldsOf(match: RequestMatch): RequestFields {
  if (types.isRegExp(match) || isUrlPattern(match) || typeof match === 'function') return { url: match }
  if (typeof match !== 'string') return match
  const [, method, url] = /^([A-Za-z]+) +(\S.*)/.exec(match) ?? []
  return method ? { method, url } : { url: match }
}

/** As with a misspelt field, `.not` would pass on a value that no request can have. */
function statusOf({ status }: RequestFields): unknown {
  if (typeof status !== 'string') return status
  if (/^[1-5](?:xx|\d\d)$/i.test(status)) return new RegExp(`^${status.replace(/x/gi, '\\d')}$`)
  throw new RidealongError('InvalidArgument', `a status is a number or a class such as '5xx', and not ${show(status)}`)
}

function assertType({ type }: RequestFields): void {
  if (typeof type === 'string' && !TYPES.includes(type))
    throw new RidealongError(
      'InvalidArgument',
      `no request has the type ${show(type)}`,
      `The types are ${TYPES.join(', ')}.`,
    )
}

export function requestMatcher(match: RequestMatch = {}, wholeUrl = false): RequestMatcher {
  const fields = fieldsOf(match)
  assertFields(fields, FIELDS, 'a request match')
  assertType(fields)
  const status = statusOf(fields)
  const url = urlPattern(fields.url, wholeUrl)
  const method = typeof fields.method === 'string' ? fields.method.toUpperCase() : fields.method
  const later = (path: string): Difference[] => [{ path, open: 'pending', explain: () => 'no answer has come yet' }]
  const answered = (exchange: Exchange): boolean => exchange.status !== undefined || exchange.state !== 'pending'

  const checks: [given: unknown, check: (exchange: Exchange) => Difference[]][] = [
    [
      fields.url,
      (it) => (url.test(it.url) ? [] : [{ path: 'url', explain: () => `does not match ${redactor.text(url.label)}` }]),
    ],
    [method, (it) => subsetDifferences(method, it.method.toUpperCase(), 'method')],
    [fields.type, (it) => subsetDifferences(fields.type, it.type, 'type')],
    [fields.query, (it) => subsetDifferences(fields.query, it.query, 'query', true)],
    [
      fields.headers,
      (it) => unlessUnseen(it, subsetDifferences(lowerCased(fields.headers), it.headers, 'headers', true)),
    ],
    [fields.status, (it) => (answered(it) ? subsetDifferences(status, it.status, 'status') : later('status'))],
    [
      fields.failed,
      (it) =>
        it.state === 'pending' ? later('failed') : subsetDifferences(fields.failed, it.state === 'failed', 'failed'),
    ],
    [
      fields.responseHeaders,
      (it) =>
        answered(it)
          ? unlessUnseen(
              it,
              subsetDifferences(lowerCased(fields.responseHeaders), it.responseHeaders, 'responseHeaders', true),
            )
          : later('responseHeaders'),
    ],
    [
      fields.operation ?? fields.variables,
      (it) => gapIn(it.requestBody, 'operation') ?? operationDifferences(fields, it),
    ],
    [fields.body, (it) => bodyDifferences(fields.body, it.requestBody, 'body')],
    [fields.response, (it) => bodyDifferences(fields.response, it.responseBody, 'response')],
  ]
  const wanted = checks.filter(([given]) => given !== undefined).map(([, check]) => check)

  return {
    fields,
    url,
    get label() {
      const { method: _method, url: _url, ...rest } = fields
      const parts = [
        method && String(method),
        fields.url && redactor.text(url.label),
        Object.keys(rest).length > 0 && show(rest, 300),
      ]
      return parts.filter(Boolean).join(' ') || 'any request'
    },
    differences(exchange, all) {
      const found: Difference[] = []
      for (const check of wanted) {
        found.push(...check(exchange))
        if (!all && found.some(({ open }) => !open)) break
      }
      // A match that names no URL is not about the bodies of every image and script, which are never known.
      const beside = fields.url === undefined && (!exchange.isCall || exchange.type === 'beacon')
      return beside ? found.map((it) => (it.path === 'response' ? { ...it, open: undefined } : it)) : found
    },
  }
}

/** Of a call that a service worker has answered, the page knows only the headers that it may set or read. */
function unlessUnseen(
  { behindWorker, sawWire, stubbed, held, hooked }: Exchange,
  differences: Difference[],
): Difference[] {
  if (!behindWorker || sawWire || stubbed || held) return differences
  const explain = (): string => 'cannot be compared: a service worker has answered, which hides this header'
  return differences.map((it) => (!hooked || BROWSER_HEADER.test(it.path) ? { ...it, open: 'gap', explain } : it))
}

function lowerCased(headers: unknown): unknown {
  return isPlainObject(headers)
    ? Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]))
    : headers
}

function gapIn(body: Body, path: string): Difference[] | undefined {
  if (body.state === 'whole') return undefined
  if (body.state === 'arriving') return [{ path, open: 'pending', explain: () => 'it has not all arrived yet' }]
  return [{ path, open: 'gap', explain: () => `cannot be compared: ${body.gap}` }]
}

function bodyDifferences(expected: unknown, body: Body, path: string): Difference[] {
  const gap = gapIn(body, path)
  if (gap) return gap
  if (expected instanceof Uint8Array) return subsetDifferences(expected, body.bytes(), path)
  const isForm = /form/.test(mediaType(body.contentType))
  const asValue = subsetDifferences(expected, body.value(), path, isForm)
  if (asValue.length === 0) return asValue
  const asText = isAboutText(expected) ? subsetDifferences(expected, body.text(), path) : asValue
  const fits = (text: string): boolean =>
    [parseLoosely(text), text].some((value) => subsetDifferences(expected, value, path).length === 0)
  // "Nothing holds this address" must not pass because the address was escaped or compressed.
  const plain =
    isForm && isAboutText(expected) ? unescape(body.text().replaceAll('+', ' ')) : decompressed(body.bytes())
  return plain !== undefined && fits(plain) ? [] : asText
}

/** A string, a RegExp or `stringContaining` is held against the text, also where that is JSON. */
export function isAboutText(expected: unknown): boolean {
  if (typeof expected === 'string' || expected instanceof RegExp) return true
  return (
    typeof expected === 'object' &&
    expected !== null &&
    /^String(?:Containing|Matching)/.test(expected.constructor?.name ?? '')
  )
}

function operationDifferences({ operation, variables }: RequestFields, exchange: Exchange): Difference[] {
  const each = operationsOf(exchange).map((it) => [
    ...(operation === undefined ? [] : subsetDifferences(operation, it.name, 'operation')),
    ...(variables === undefined ? [] : subsetDifferences(variables, it.variables, 'variables')),
  ])
  return each.toSorted((a, b) => a.length - b.length)[0] ?? [differs('operation', operation ?? 'any', undefined)]
}
