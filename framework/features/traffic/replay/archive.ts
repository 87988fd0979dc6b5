/** A test's traffic as a replay needs it: the requests, and the time and storage that they began with. */
import type { Har } from 'har-format'
import { RidealongError } from '../../../shared/errors.ts'
import type { NewCookie, StorageState } from '../../../shared/protocol/commands/profile.ts'
import { entriesOf, isAsset, loadArchive, type Recorded } from '../har/archive.ts'
import { checkHar } from '../har/read.ts'
import { generalizeSegment } from '../match/volatile.ts'

export interface TrafficArchive {
  /** The site's origin when it was recorded. A replay puts that of `baseURL` in its place. */
  origin: string | undefined
  /** When the recording began, in milliseconds since the epoch. */
  time: number
  timezoneId?: string
  locale?: string
  /** Redacted. */
  storage?: StorageState<NewCookie>
  entries: Recorded[]
}

/** An answer that takes longer than this may have waited for something to happen. */
const LONG_POLL_MS = 200

/** They differ from one answer to the next, or concern a cache, and no page acts on them. */
const PASSING_HEADERS =
  /^(?:date|age|expires|cache-control|pragma|vary|via|server|accept-ranges|cf-.*|x-(?:amzn?|azure|cache|cloud|envoy|fastly|served|timer|vercel)(?:-.*)?|x-(?:runtime|powered-by|content-type-options|xss-protection)|.*-(?:request|trace|correlation)-?id|.*response-time|trace(?:parent|response)|gap-auth)$/
const LOAD_HEADERS = /^(?:content-(?:type|disposition)|location|refresh|access-control-.*|service-worker-allowed)$/

/** Of a HAR that has just been made. */
export function entriesOfHar(har: Har): Recorded[] {
  const refuse = (fault: string): RidealongError => new RidealongError('Internal', `cannot archive this: ${fault}`)
  return arrange(entriesOf(checkHar(har, refuse)))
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
  const pathOf = ({ url, type }: Recorded): string =>
    `${Number(isAsset({ type }))} ${url.hostname}${url.pathname.split('/').map(generalizeSegment).join('/')}`
  const byPath = (a: Recorded, b: Recorded): number => (pathOf(a) < pathOf(b) ? -1 : Number(pathOf(a) > pathOf(b)))
  const sorted = withoutRepeats(groups.flatMap((group) => group.sort(byPath)).map(withLastingHeaders))

  const writeBefore = (time: number): number =>
    sorted.findLastIndex((it) => it.writes && !it.timed && it.status > 0 && it.time <= time)
  return numbered(
    sorted.map((entry, index) => {
      const { time, wait = 0, writes, items } = entry
      const awaited = wait >= LONG_POLL_MS && !writes && !isMilestone(entry) && !isAsset(entry) && !items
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
    const kind = JSON.stringify([entry.method, url, entry.body])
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
