import { once } from 'node:events'
import { TARGET } from '../../../driver/tab/target.ts'
import type { Exchange } from '../../../features/traffic/capture/exchange.ts'
import type { StreamItem } from '../../../features/traffic/capture/stream-item.ts'
import { urlPattern } from '../../../features/traffic/match/url-pattern.ts'
import type { Network } from '../../../features/traffic/network.ts'
import { Net, type NetRule } from '../../../fixtures/net/net.ts'
import { STATE } from '../../../fixtures/page/context.ts'
import type { Page } from '../../../fixtures/page/page.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
import { paragraphs, shortened, titled, type Limited } from './outcome.ts'

const MAX_LISTED = 50
const MAX_RECENT = 20
const MAX_PREVIEW = 300

class NetMemory {
  readonly ids = new WeakMap<Exchange, number>()
  readonly overrides: NetRule[] = []
  lastId = 0
}

interface Filter {
  match?: string
  all?: boolean
  last?: number
}

export interface Call extends Pick<
  Exchange,
  'type' | 'method' | 'url' | 'status' | 'state' | 'failure' | 'duration' | 'operation'
> {
  id: number
  body?: unknown
  response?: unknown
}

async function networkOf({ session }: LiveRun): Promise<Network> {
  await session.journal.settling
  return (await session.context())[STATE].network
}

function readable(content: unknown): unknown {
  return content instanceof Uint8Array ? `(${content.length} bytes)` : content
}

function preview(content: unknown, { full }: Limited): string {
  const text = typeof content === 'string' ? content.replace(/\s+/g, ' ') : JSON.stringify(content)
  return full || text.length <= MAX_PREVIEW ? text : `${text.slice(0, MAX_PREVIEW)}…`
}

/** A glob, or else any part of the URL, with a method before it or without. */
function matcherFor(match = ''): (item: { url: string; method?: string }) => boolean {
  const [, method, url = ''] = /^(?:(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)(?: +|$))?(.*)$/s.exec(match) ?? []
  const fits = url.includes('*') ? urlPattern(url).test : (candidate: string): boolean => candidate.includes(url)
  return (item) => (method ?? item.method) === item.method && fits(item.url)
}

function isListed(exchange: Exchange, { all }: Filter): boolean {
  return all === true || exchange.isCall || exchange.type === 'document'
}

function callOf({ session }: LiveRun, exchange: Exchange, bodies = false): Call {
  const memory = session.part(NetMemory)
  if (!memory.ids.has(exchange)) memory.ids.set(exchange, ++memory.lastId)
  const { type, method, url, status, state, failure, duration, operation } = exchange
  const call = { id: memory.ids.get(exchange)!, type, method, url, operation, status, state, failure, duration }
  return bodies && exchange.isCall
    ? { ...call, body: readable(exchange.body), response: readable(exchange.response) }
    : call
}

export function describeCall({ id, method, url, operation, status, failure, state, duration }: Call): string {
  const outcome = [status, failure, status === undefined && state === 'pending' && 'pending']
  const took = duration !== undefined && `${Math.round(duration)} ms`
  return [`#${id}`, method, url, operation, ...outcome, took].filter(Boolean).join(' ')
}

export async function recentTraffic(run: LiveRun, page: Page): Promise<Call[]> {
  const own = (await networkOf(run)).log.requests.filter((it) => it.tab === page[TARGET].tab.id && isListed(it, {}))
  return own.slice(-MAX_RECENT).map((exchange) => callOf(run, exchange))
}

function bodyLines({ body, response }: Call, limit: Limited): string[] {
  const line = (sign: string, content: unknown): string[] =>
    content == null || content === '' ? [] : [`  ${sign} ${preview(content, limit)}`]
  return [...line('>', body), ...line('<', response)]
}

export async function log(input: Filter & Limited & { bodies?: boolean }, run: LiveRun): Promise<Output> {
  const fits = matcherFor(input.match)
  const found = (await networkOf(run)).log.requests.filter((it) => isListed(it, input) && fits(it))
  const kept = found.slice(Math.max(found.length - (input.last ?? MAX_LISTED), 0))
  return report(
    kept.map((exchange) => callOf(run, exchange, true)),
    (calls) => {
      const earlier = found.length > kept.length ? [`${found.length - kept.length} earlier ones are past --last.`] : []
      const lines = calls.flatMap((call) => [describeCall(call), ...(input.bodies ? bodyLines(call, input) : [])])
      return [...earlier, ...lines].join('\n') || 'No request.'
    },
  )
}

export async function headers(input: Filter & Limited, run: LiveRun): Promise<Output> {
  const { match } = input
  const id = Number(/^#?(\d+)$/.exec(match ?? '')?.[1])
  const { requests } = (await networkOf(run)).log
  const fits = id ? (it: Exchange): boolean => run.session.part(NetMemory).ids.get(it) === id : matcherFor(match)
  const exchange = requests.findLast((it) => isListed(it, {}) && fits(it)) ?? requests.findLast(fits)
  if (!exchange)
    throw new RidealongError('RequestNotFound', `no request matches "${match ?? ''}"`, 'See `ridealong net log`.')
  const list = (record: Record<string, string>): string[] =>
    Object.entries(record).flatMap(([name, value]) => value.split('\n').map((line) => `  ${name}: ${line}`))
  const data = { ...callOf(run, exchange, true), headers: exchange.headers, responseHeaders: exchange.responseHeaders }
  return report(data, (safe) =>
    paragraphs(
      describeCall(safe),
      titled('Request', list(safe.headers)),
      titled('Response', list(safe.responseHeaders)),
      titled('Bodies', bodyLines(safe, input)),
    ),
  )
}

function itemOf({ source, url, channel, event, direction, data, time, gap }: StreamItem): Record<string, unknown> {
  const kind = channel !== undefined ? 'channel' : source?.type === 'websocket' ? 'socket' : 'event'
  return {
    kind,
    url: channel ?? url,
    ...(kind === 'event' ? { event } : { direction }),
    data: readable(data),
    gap,
    time,
  }
}

function describeItem({ kind, url, event, direction, data }: Record<string, unknown>, limit: Limited): string {
  return `${[kind, url, event ?? direction].join(' ')}: ${preview(data ?? '', limit)}`
}

export async function streams(input: Filter & Limited, run: LiveRun): Promise<Output> {
  const { events, messages } = (await networkOf(run)).log
  const fits = matcherFor(input.match)
  const items = [...events, ...messages]
    .filter((item) => fits({ url: item.channel ?? item.url }))
    .sort((a, b) => a.time - b.time)
  return report(
    items.slice(Math.max(items.length - (input.last ?? MAX_LISTED), 0)).map(itemOf),
    (safe) => shortened(safe.map((item) => describeItem(item, input)).join('\n'), input) || 'No event or message.',
  )
}

export async function tail(input: Filter & Limited, run: LiveRun): Promise<Output> {
  const { log: traffic } = await networkOf(run)
  const fits = matcherFor(input.match)
  let count = 0
  const onEnd = (exchange: Exchange): void => {
    if (!isListed(exchange, input) || !fits(exchange)) return
    count++
    run.emit(report(callOf(run, exchange, true), describeCall))
  }
  const onItem = (item: StreamItem): void => {
    if (!fits({ url: item.channel ?? item.url })) return
    count++
    run.emit(report(itemOf(item), (safe) => describeItem(safe, input)))
  }
  traffic.on('end', onEnd).on('event', onItem).on('message', onItem)
  run.emit(report({ following: true }, () => 'Following the traffic. Ctrl-C ends it.'))
  if (!run.signal.aborted) await once(run.signal, 'abort')
  traffic.off('end', onEnd).off('event', onItem).off('message', onItem)
  return report({ count }, () => '')
}

/** `name=value`, or for a header also `name: value`. A bare name removes it. */
function changesIn(pairs: string[], separator: RegExp): Record<string, string | null> {
  const split = (pair: string): [string, string | null] => {
    const found = separator.exec(pair)
    return found ? [pair.slice(0, found.index), pair.slice(found.index + found[0].length)] : [pair, null]
  }
  return Object.fromEntries(pairs.map(split))
}

export async function override(
  input: { url: string; query?: string[]; header?: string[] },
  run: LiveRun,
): Promise<Output> {
  const { url, query = [], header = [] } = input
  if (query.length + header.length === 0) throw new RidealongError('Usage', 'net override needs --query or --header')
  const changes = { query: changesIn(query, /=/), headers: changesIn(header, /: *|=/) }
  run.session.part(NetMemory).overrides.push(await new Net(await networkOf(run)).override(url, changes))
  run.session.journal.note(
    `net override ${url}`,
    `From here on, requests to ${url} were changed. Do the same with net.override().`,
  )
  return report({ url, ...changes }, (safe) => `Requests to ${safe.url} are changed until \`ridealong net clear\`.`)
}

export async function clear({ only }: { only?: 'log' | 'overrides' }, run: LiveRun): Promise<Output> {
  const net = new Net(await networkOf(run))
  const rules = only === 'log' ? [] : run.session.part(NetMemory).overrides.splice(0)
  for (const rule of rules) await rule.remove()
  const requests = only === 'overrides' ? 0 : net.log().length
  if (only !== 'overrides') net.clear()
  return report(
    { requests, overrides: rules.length },
    () => `Forgot ${requests} requests, and removed ${rules.length} overrides.`,
  )
}
