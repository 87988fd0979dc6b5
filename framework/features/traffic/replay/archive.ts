/** A test's traffic as a replay needs it: the requests, and the time and storage that they began with. */
import type { Har } from 'har-format'
import { RidealongError } from '../../../shared/errors.ts'
import type { NewCookie, StorageState } from '../../../shared/protocol/commands/profile.ts'
import { entriesOf, isAsset, loadArchive, type Recorded } from '../har/archive.ts'
import { checkHar } from '../har/read.ts'
import { isTracker } from '../match/analytics.ts'
import { generalizeSegment } from '../match/volatile.ts'

/** What a context began with. */
export interface InitialState {
  timezoneId?: string
  locale?: string
  /** Redacted. */
  storage?: StorageState<NewCookie>
}

/** It has the state of the test's first context itself. */
export interface TrafficArchive extends InitialState {
  /** The site's origin when it was recorded. A replay puts that of `baseURL` in its place. */
  origin: string | undefined
  /** When the recording began, in milliseconds since the epoch. */
  time: number
  otherContexts?: (InitialState & Pick<Recorded, 'test' | 'context'>)[]
  /** If it is a suite's, the tests that it has. */
  tests?: string[]
  entries: Recorded[]
}

/** An answer that takes longer than this may have waited for something to happen. */
const LONG_POLL_MS = 200
/** Unlike an answer that is only slow, that of a long poll has the page ask again at once. */
const RENEWAL_MS = 500

/** A tracker's answer of no more than this only confirms a report, which no archive needs. */
const REPORT_BYTES = 64

/** They differ from one answer to the next, or concern a cache, and no page acts on them. */
const PASSING_HEADERS =
  /^(?:date|age|expires|cache-control|pragma|vary|via|server|accept-ranges|cf-.*|x-(?:amzn?|azure|cache|cloud|envoy|fastly|served|timer|vercel)(?:-.*)?|x-(?:runtime|powered-by|content-type-options|xss-protection)|.*-(?:request|trace|correlation)-?id|.*response-time|trace(?:parent|response)|gap-auth|sec-websocket-(?:accept|extensions))$/
const LOAD_HEADERS = /^(?:content-(?:type|disposition)|location|refresh|access-control-.*|service-worker-allowed)$/

/** Of a HAR that has just been made. */
export function entriesOfHar(har: Har): Recorded[] {
  const refuse = (fault: string): RidealongError => new RidealongError('Internal', `cannot archive this: ${fault}`)
  const entries = entriesOf(checkHar(har, refuse))
  const hosts = entries.flatMap(({ type, url }) => (type === 'document' ? url.hostname : []))
  const needed = entries.flatMap((entry): Recorded[] => {
    const { url, type, response, items } = entry
    if (/^(?:document|request|script)$/.test(type) || items || !isTracker(url, hosts)) return [withoutEnd(entry)]
    return response.length <= REPORT_BYTES ? [] : [{ ...entry, type: 'beacon', writes: false }]
  })
  return arrange(needed)
}

/** An answer that the page or the test did not wait for stays unfinished in a replay too. */
function withoutEnd(entry: Recorded): Recorded {
  if (!entry.left || !entry.gap) return entry
  const isCall = /^(?:fetch|xhr)$/.test(entry.type)
  return isCall ? { ...entry, open: true } : { ...entry, status: 0, unanswered: true }
}

/** Of a HAR file, such as the copy in a recording of an earlier release. */
export function archiveFromHar(path: string): TrafficArchive {
  const entries = arrange(loadArchive(path))
  const first = entries.find(({ type }) => type === 'document') ?? entries[0]
  return { origin: first?.url.origin, time: first?.at || Date.now(), entries }
}

/**
 * Puts entries into an order that does not depend on which of two parallel requests was faster: between two writes or
 * pages, by path. A write counts from its answer, since what was read until then may not show it.
 */
function arrange(entries: Recorded[]): Recorded[] {
  const orderOf = ({ time, writes, wait = 0 }: Recorded): number => (writes ? time + Math.max(wait - 2, 0) : time)
  const groups: Recorded[][] = []
  for (const entry of entries.toSorted((a, b) => orderOf(a) - orderOf(b))) {
    const last = groups.at(-1)
    if (last && !isMilestone(entry) && !isMilestone(last[0]!)) last.push(entry)
    else groups.push([entry])
  }
  const pathOf = ({ url, type, context = 1 }: Recorded): string =>
    `${Number(isAsset({ type }))} ${context} ${url.hostname}${url.pathname.split('/').map(generalizeSegment).join('/')}`
  const byPath = (a: Recorded, b: Recorded): number => (pathOf(a) < pathOf(b) ? -1 : Number(pathOf(a) > pathOf(b)))
  const sorted = withoutRepeats(groups.flatMap((group) => group.sort(byPath)).map(withLastingHeaders))

  const isRenewed = (poll: Recorded): boolean =>
    entries.some((it) => {
      const pause = it.time - poll.time - (poll.wait ?? 0)
      return it !== poll && pause > -50 && pause < RENEWAL_MS && pathOf(it) === pathOf(poll)
    })
  const writeBefore = (time: number): number =>
    sorted.findLastIndex((it) => it.writes && !it.timed && it.status > 0 && it.time <= time)
  return numbered(
    sorted.map((entry, index) => {
      const { time, wait = 0, items } = entry
      const awaited = wait >= LONG_POLL_MS && !isMilestone(entry) && !isAsset(entry) && !items && isRenewed(entry)
      const after = awaited ? writeBefore(time + wait) : -1
      return {
        ...entry,
        after: after > index ? after : undefined,
        items: items?.map((item) => ({ ...item, time: writeBefore(item.time) })),
      }
    }),
  )
}

/**
 * Gives each entry its `time` from its place in the list. The reads between two writes or pages share one. An item's
 * `time` is taken as the index of the write that it followed.
 */
export function numbered(entries: Recorded[]): Recorded[] {
  let milestone = -1
  return entries.map((entry, index) => {
    if (isMilestone(entry)) milestone = index
    const time = milestone === index ? index : milestone + 0.5
    const items = entry.items?.map((item, place, all) => ({
      ...item,
      time: Math.max(Math.floor(item.time), milestone) + 0.6 + (0.3 * place) / all.length,
    }))
    return { ...entry, time, items }
  })
}

function isMilestone({ writes, type }: Recorded): boolean {
  return writes || type === 'document'
}

function withLastingHeaders(entry: Recorded): Recorded {
  const isLoad = isAsset(entry) || entry.type === 'document'
  const headers = entry.headers.filter(([name]) => (isLoad ? LOAD_HEADERS.test(name) : !PASSING_HEADERS.test(name)))
  return { ...entry, headers: headers.sort(([a], [b]) => (a < b ? -1 : Number(a > b))) }
}

/** A replay repeats the last answer by itself. So a read goes if all that are left of its kind say the same. */
function withoutRepeats(entries: Recorded[]): Recorded[] {
  const kinds = new Map<string, Recorded[]>()
  for (const entry of entries) {
    if (isMilestone(entry) || entry.items || entry.type === 'beacon') continue
    const url = entry.url.href.replace(/(?<=[?&=])1\d{12}(?=&|$)/, '')
    const kind = JSON.stringify([
      entry.method,
      url,
      entry.body,
      new Map(entry.headers).get('content-type'),
      !isAsset(entry) && [entry.test, entry.context, entry.type === 'request'],
    ])
    if (!kinds.get(kind)?.push(entry)) kinds.set(kind, [entry])
  }
  const repeats = new Set<Recorded>()
  for (const all of kinds.values()) {
    const last = all.at(-1)!
    const first = all.findLastIndex((it) => it.status !== last.status || !it.response.equals(last.response)) + 1
    for (const entry of all.slice(first + 1)) repeats.add(entry)
  }
  return entries.filter((entry) => !repeats.has(entry))
}
