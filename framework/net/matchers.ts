import { assertionFailure, type Matcher, type MatcherCall } from '../matchers/define.ts'
import { updateMode, writeInlineSnapshot } from '../matchers/snapshot-files.ts'
import { formatDuration, RidealongError } from '../protocol/errors.ts'
import type { Scope } from '../steps/scope.ts'
import { formatSize } from './capture/budget.ts'
import type { Exchange } from './capture/exchange.ts'
import { type EventMatch, type ItemMatcher, itemMatcher, type MessageMatch } from './match/item-match.ts'
import { describeExchange, describeItem, nearest } from './match/nearest.ts'
import { assertFields, type Matcher as Match, type RequestMatch, requestMatcher } from './match/request-match.ts'
import { compareTraffic, parseTraffic, renderTraffic } from './match/traffic-snapshot.ts'
import type { UrlPattern } from './match/url-pattern.ts'
import { NETWORK } from './net.ts'
import type { Network } from './network.ts'
import { describeBusy, Quiet, type QuietOptions, watch } from './waiting.ts'

interface Wait extends QuietOptions {
  timeout?: number
}

interface CountOptions extends Wait {
  /** Exactly this many. It passes only once the network is quiet, so that one too many is seen. */
  times?: number
}

interface TrafficOptions extends Wait {
  /** The part of the traffic that the snapshot is of. */
  match?: RequestMatch
  /** A request may not have been answered before one that is listed above it began. */
  ordered?: boolean
}

/** For `expect(net)`. With `.not`, each passes only once the network has gone quiet. */
export interface NetMatchers {
  toHaveRequest(match?: RequestMatch, options?: CountOptions): Promise<void>
  /** A server-sent event. */
  toHaveEvent(match?: EventMatch, options?: CountOptions): Promise<void>
  /** A WebSocket frame or a BroadcastChannel message. */
  toHaveMessage(match?: MessageMatch, options?: CountOptions): Promise<void>
  /** All of the page's calls, one a line: `POST /api/orders 201`. With no argument, they are written into the spec. */
  toMatchTraffic(snapshot?: string, options?: TrafficOptions): Promise<void>
}

interface NetSubject {
  scope: Scope
  description: string
  network: Network
}

interface Search<T> {
  noun: 'request' | 'event' | 'message'
  items: T[]
  matcher: Match<T> & { url: UrlPattern }
  describe(item: T): string
  /** Why there may have been more than the log has. */
  blindSpot?(): string | undefined
}

export function netSubjectOf(received: unknown): NetSubject | undefined {
  const network =
    typeof received === 'object' && received !== null && NETWORK in received
      ? (received[NETWORK] as Network)
      : undefined
  return network && { network, scope: network.scope, description: 'net' }
}

function overflowOf({ log: { records } }: Network): string | undefined {
  return records.spent
    ? `The log is cut: it has passed ${formatSize(records.limit)} of URLs and headers. net.clear() makes room.`
    : undefined
}

function tally<T>({ items, matcher }: Search<T>): { found: T[]; open: T[] } {
  const [found, open]: [T[], T[]] = [[], []]
  for (const item of items) {
    const differences = matcher.differences(item)
    if (differences.length === 0) found.push(item)
    else if (differences.every((difference) => difference.open)) open.push(item)
  }
  return { found, open }
}

async function expectCount<T extends { url: string }>(
  { subject, negate, title }: MatcherCall<NetSubject>,
  search: Search<T>,
  options: CountOptions = {},
): Promise<void> {
  assertFields(options, ['times', 'timeout', 'quiet', 'ignore'], 'the options')
  const { network, scope } = subject
  const { noun, items, matcher } = search
  const { times, ...waiting } = options as CountOptions
  if (times !== undefined && !(Number.isInteger(times) && times >= 0))
    throw new RidealongError('InvalidArgument', `times is a whole number, and not ${String(times)}`)
  const timeout = scope.timeoutOf(waiting)
  const holds = (count: number): boolean => (times === undefined ? count > 0 : count === times) !== negate
  const quiet = new Quiet(network, { ...waiting, items: noun === 'request' ? undefined : noun })
  const verdict = (): boolean | undefined => {
    const { found, open } = tally(search)
    // From here on, more of them cannot change the outcome.
    if (found.length > (times ?? 0)) return holds(found.length)
    return holds(found.length) && open.length === 0 && quiet.reached ? true : undefined
  }
  const early = await watch(network, verdict, Date.now() + timeout).finally(() => quiet.stop())
  const { found, open } = tally(search)
  if (early && found.length > (times ?? 0)) return

  const blindSpot = overflowOf(network) ?? search.blindSpot?.()
  const unfinished = early ? [] : quiet.unfinished
  // A page that polls is never quiet. There, to have watched for the whole time has to do.
  if (holds(found.length) && open.length === 0 && !blindSpot && unfinished.length === 0) return

  const amount =
    times === undefined ? (negate ? 'no' : noun === 'event' ? 'an' : 'a') : `${negate ? 'not ' : ''}${times}`
  const lines = [`Expected ${amount} ${noun}${(times ?? 1) === 1 ? '' : 's'} like: ${matcher.label}`]
  if (found.length > 0)
    lines.push(`Found ${found.length}:`, ...found.slice(0, 5).map((item) => `  ${search.describe(item)}`))
  if (!holds(found.length) && found.length < (times ?? (negate ? 0 : 1))) {
    const matched = new Set(found)
    const near = nearest(
      items.filter((item) => !matched.has(item)),
      matcher,
      search.describe,
    )
    lines.push(
      near.length > 0
        ? `The nearest of ${items.length - found.length}:`
        : `There was no ${found.length > 0 ? 'other ' : ''}${noun}.`,
      ...near,
    )
  } else if (holds(found.length) && open.length > 0)
    lines.push('These may be such:', ...nearest(open, matcher, search.describe))
  else if (holds(found.length) && !blindSpot) lines.push('The network has not gone quiet.', ...describeBusy(unfinished))
  throw assertionFailure(
    early === undefined ? `${title} was not met within ${formatDuration(timeout)}` : `${title} failed`,
    [...lines, blindSpot],
  )
}

function unreadIn(streams: Exchange[]): string | undefined {
  const unread = streams.find(({ hooked }) => !hooked)
  return unread && `${describeExchange(unread)} belongs to a worker, so what it carried is not known.`
}

/** A stream whose events are not all known. */
function unseenEvents({ log }: Network, { url, fields: { event } }: ItemMatcher): string | undefined {
  const streams = log.requests.filter(
    (it) => it.isStream && it.type !== 'websocket' && it.type !== 'media' && url.test(it.url),
  )
  const cut = streams.find(
    ({ responseBody: { state, gap }, closedByPage, failure }) => state === 'cut' && gap && !closedByPage && !failure,
  )
  if (cut) return `The events of ${describeExchange(cut)} are not all known: ${cut.responseBody.gap}.`
  const foreign = streams.find(({ listenedOnly }) => listenedOnly)
  const heard =
    event === undefined ||
    event === 'message' ||
    log.events.some((item) => item.source === foreign && item.event === event)
  return foreign && !heard
    ? `${describeExchange(foreign)} is an EventSource from another origin, which shows only the events that the page listens for.`
    : unreadIn(streams)
}

async function toMatchTraffic(
  call: MatcherCall<NetSubject>,
  snapshot?: string,
  options: TrafficOptions = {},
): Promise<void> {
  const { subject, negate, title, state } = call
  assertFields(options, ['match', 'ordered', 'timeout', 'quiet', 'ignore'], 'the options')
  if (snapshot !== undefined && typeof snapshot !== 'string')
    throw new RidealongError('InvalidArgument', 'a traffic snapshot is a string, with one request a line')
  if (snapshot === undefined && Object.keys(options).length > 0) {
    throw new RidealongError(
      'InvalidArgument',
      'with options, toMatchTraffic() needs a snapshot before them',
      'Begin with an empty string, and run with -u to fill it in.',
    )
  }
  const { network, scope } = subject
  const { match, ordered, ...waiting } = options as TrafficOptions
  const timeout = scope.timeoutOf(waiting)
  const [matcher, ignored] = [
    requestMatcher(match),
    [waiting.ignore ?? []].flat().map((url) => requestMatcher({ url }).url),
  ]
  const traffic = (): typeof network.log.requests =>
    network.log.requests.filter(
      (it) => matcher.differences(it).length === 0 && !ignored.some(({ test }) => test(it.url)),
    )
  const home =
    network.context.options.baseURL ??
    [...network.pages.values()].find(({ tab }) => tab.url.startsWith('http'))?.tab.url
  const site = home && new URL(home).hostname
  if (snapshot === undefined && (negate || updateMode(state) === 'none')) {
    throw assertionFailure(`${title} has no snapshot in the spec`, [
      negate ? undefined : 'None is written in CI. Run the test locally, or with -u, and commit it.',
    ])
  }

  const expected = parseTraffic(snapshot ?? '', site)
  const holds = (): boolean =>
    snapshot === undefined || compareTraffic(expected, traffic(), site, ordered).pass !== negate
  const quiet = new Quiet(network, waiting)
  const settled = await watch(network, () => (quiet.reached && holds()) || undefined, Date.now() + timeout).finally(
    () => quiet.stop(),
  )
  const doubts = [
    overflowOf(network) ?? [],
    !settled && quiet.unfinished.length > 0 ? describeBusy(quiet.unfinished) : [],
  ].flat()
  if (doubts.length === 0) {
    const writes = snapshot === undefined || (!holds() && !negate && updateMode(state) === 'all')
    if (writes) return writeInlineSnapshot(call, renderTraffic(traffic(), site, ordered) || '# no calls', snapshot)
    if (holds()) return
  }
  const { diff, pass } = compareTraffic(expected, traffic(), site, ordered)
  const legend = pass ? 'The traffic is this:' : 'Lines with - did not happen, and lines with + were not expected:'
  throw assertionFailure(`${title} was not met within ${formatDuration(timeout)}`, [
    legend,
    ...diff.split('\n').slice(0, 60),
    ...doubts,
  ])
}

export const netMatchers: Record<keyof NetMatchers, Matcher<NetSubject>> = {
  toHaveRequest(call, match?: RequestMatch, options?: CountOptions) {
    const { requests: items } = call.subject.network.log
    return expectCount(
      call,
      { noun: 'request', items, matcher: requestMatcher(match), describe: describeExchange },
      options,
    )
  },
  toHaveEvent(call, match?: EventMatch, options?: CountOptions) {
    const { network } = call.subject
    const matcher = itemMatcher('event', match)
    const blindSpot = (): string | undefined => unseenEvents(network, matcher)
    return expectCount(
      call,
      { noun: 'event', items: network.log.events, matcher, describe: describeItem, blindSpot },
      options,
    )
  },
  toHaveMessage(call, match?: MessageMatch, options?: CountOptions) {
    const { log } = call.subject.network
    const matcher = itemMatcher('message', match)
    const isAsked = (it: Exchange): boolean =>
      it.type === 'websocket' && match?.channel === undefined && matcher.url.test(it.url)
    const blindSpot = (): string | undefined => unreadIn(log.requests.filter(isAsked))
    return expectCount(
      call,
      { noun: 'message', items: log.messages, matcher, describe: describeItem, blindSpot },
      options,
    )
  },
  toMatchTraffic,
}
