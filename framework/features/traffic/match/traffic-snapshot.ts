import { REDACTED, redactor } from '../../../core/secrets/redactor.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { Exchange } from '../capture/exchange.ts'
import { generalizeParameter, generalizeSegment, isLoopback } from './volatile.ts'

/** `POST /graphql?v=2 AddItem 200 x3` */
interface Line {
  method: string
  path: string
  query: string | undefined
  operation: string | undefined
  outcome: string | undefined
}

export interface TrafficComparison {
  pass: boolean
  /** The expected lines, with `-` before those that did not happen, then `+` and those that were not expected. */
  diff: string
}

const MAX_REQUESTS = 100_000
const LINE =
  /^([A-Z]+|\*) +(\S+)(?: +(?!(?:failed|pending|x\d+)(?: |$))([A-Za-z_][\w,]*))?(?: +(\d[\dx]{2}|failed|pending|\*))?(?: +x(\d+))?$/

/** Without the site's own host, any port, ids and secrets, and with its parameters sorted. */
function splitAddress(url: string, site: string | undefined): Pick<Line, 'path' | 'query'> {
  const [, host = '', path = '', query] =
    /^(?:\w+:\/\/)?([^/?]*?)(?::\d+)?(\/[^?]*)?(?:\?(.*))?$/.exec(redactor.url(url)) ?? []
  const parameters = [...new URLSearchParams(query)].map(([name, value]) => {
    const general = value.includes(REDACTED) ? ':id' : generalizeParameter(name, value)
    return `${name}=${general}`.replace(/[\s&\p{Cc}]/gu, encodeURIComponent)
  })
  const segments = path.split('/').map((segment) => (segment.includes(REDACTED) ? ':id' : generalizeSegment(segment)))
  return {
    path: (host === site || isLoopback(host) ? '' : host) + (segments.join('/') || '/'),
    query: query === undefined ? query : parameters.sort().join('&'),
  }
}

function lineOf(exchange: Exchange, site: string | undefined): Line {
  const { method, url, operation, status, state } = exchange
  return {
    method,
    ...splitAddress(url, site),
    operation: operation?.replace(/[^\w,]/g, '_'),
    outcome: status === undefined ? (state === 'pending' ? state : 'failed') : String(status),
  }
}

function print({ method, path, query, operation, outcome }: Line): string {
  return [method, query ? `${path}?${query}` : path, operation, outcome].filter(Boolean).join(' ')
}

function counted(lines: string[]): string[] {
  const counts = new Map<string, number>()
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1)
  return Array.from(counts, ([line, count]) => (count > 1 ? `${line} x${count}` : line))
}

/** The calls, one a line. They are sorted unless `ordered`, so that a race between two of them changes nothing. */
export function renderTraffic(exchanges: readonly Exchange[], site: string | undefined, ordered = false): string {
  const lines = exchanges.filter(({ isCall }) => isCall).map((exchange) => lineOf(exchange, site))
  if (ordered) return lines.map(print).join('\n')
  const key = (line: Line): string => `${line.path} ${print(line)}`
  return counted(lines.sort((a, b) => (key(a) < key(b) ? -1 : 1)).map(print)).join('\n')
}

export function parseTraffic(snapshot: string, site: string | undefined): Line[] {
  let total = 0
  return snapshot.split(/\r?\n/).flatMap((raw, index) => {
    const text = raw.trim()
    if (text === '' || text.startsWith('#')) return []
    const [, method, url = '', operation, outcome, times = '1'] = LINE.exec(text) ?? []
    if (!method) {
      throw new RidealongError(
        'InvalidArgument',
        `line ${index + 1} of the traffic snapshot is not a request: ${text}`,
        'Write a method, a path and a status: POST /api/orders 201',
      )
    }
    if ((total += Number(times)) > MAX_REQUESTS) {
      throw new RidealongError(
        'InvalidArgument',
        `the traffic snapshot lists more than ${MAX_REQUESTS.toLocaleString('en')} requests`,
        'Count them with toHaveRequest(match, { times }).',
      )
    }
    const line = { method, ...splitAddress(url, site), operation, outcome }
    return Array.from({ length: Number(times) }, () => line)
  })
}

/** `*` stops at a slash, and `**` does not. As a RegExp, each further star would multiply the time. */
function wildcard(pattern: string, value: string): boolean {
  if (!pattern.includes('*')) return pattern === value
  // Whether the tokens so far can cover each start of the value.
  let covers = Array.from({ length: value.length + 1 }, (_, end) => end === 0)
  for (const [token] of pattern.matchAll(/\*+|[^*]+/g)) {
    let running = false
    covers = covers.map((covered, end, before) => {
      if (!token.startsWith('*')) return before[end - token.length] === true && value.endsWith(token, end)
      return (running = covered || (running && (token !== '*' || value[end - 1] !== '/')))
    })
  }
  return covers[value.length] === true
}

/** What a line leaves out may be anything. */
function fits(wanted: Line, seen: Line): boolean {
  return (
    wildcard(wanted.method, seen.method) &&
    wildcard(wanted.path, seen.path) &&
    (wanted.query === undefined || wildcard(wanted.query, seen.query ?? '')) &&
    (wanted.operation === undefined || wanted.operation === seen.operation) &&
    (wanted.outcome === undefined || wildcard(wanted.outcome.replace(/(?<=\d)x+/, '*'), seen.outcome ?? ''))
  )
}

/** Every call has to be listed, and every line has to have happened. A line may also name a document or an asset. */
export function compareTraffic(
  expected: Line[],
  exchanges: readonly Exchange[],
  site: string | undefined,
  ordered = false,
): TrafficComparison {
  const seen = exchanges
    .toSorted((a, b) => Number(b.isCall) - Number(a.isCall))
    .map((exchange) => ({ exchange, line: lineOf(exchange, site) }))
  const owners = assign(
    expected,
    seen.map(({ line }) => line),
  )
  const found = new Map(Array.from(owners, ([at, index]) => [index, seen[at]?.exchange]))
  const extra = seen.filter(({ exchange }, at) => exchange.isCall && !owners.has(at))

  let latestStart = -Infinity
  let pass = found.size === expected.length && extra.length === 0
  const lines = expected.map((line, index) => {
    const exchange = found.get(index)
    if (!exchange) return `- ${print(line)}`
    const early = ordered && (exchange.respondedAt ?? Infinity) <= latestStart && exchange.start < latestStart
    latestStart = Math.max(latestStart, exchange.start)
    pass &&= !early
    return early ? `! ${print(line)} (was answered before a request above it began)` : `  ${print(line)}`
  })
  return { pass, diff: [...counted(lines), ...counted(extra.map(({ line }) => `+ ${print(line)}`))].join('\n') }
}

/** Pairs as many lines as can be, so that a vague line does not take the one request that an exact line needs. */
function assign(expected: Line[], seen: Line[]): Map<number, number> {
  const owners = new Map<number, number>()
  const candidates = new Map(
    [...new Set(expected)].map((wanted) => [wanted, seen.flatMap((line, at) => (fits(wanted, line) ? at : []))]),
  )
  const place = (index: number, tried: Set<Line>): boolean => {
    const wanted = expected[index] as Line
    if (tried.has(wanted)) return false
    tried.add(wanted)
    const options = candidates.get(wanted) ?? []
    const at =
      options.find((option) => !owners.has(option)) ??
      options.find((option) => place(owners.get(option) ?? index, tried))
    if (at !== undefined) owners.set(at, index)
    return at !== undefined
  }
  expected.forEach((_line, index) => place(index, new Set()))
  return owners
}
