import { isSecretParameter } from '../../../core/secrets/names.ts'
import { REDACTED } from '../../../core/secrets/redactor.ts'
import { Signal } from '../../../shared/signal.ts'
import type { Answer, Outlet } from '../answers/answer.ts'
import type { Exchange } from '../capture/exchange.ts'
import { groupFields } from '../content/content.ts'
import { isPlainObject } from '../match/subset.ts'
import { isLoopback, isVolatile, UUID } from '../match/volatile.ts'
import type { Recorded, RecordedItem } from './archive.ts'

type Asked = Pick<Exchange, 'method' | 'url' | 'body' | 'type' | 'query' | 'requestBody'>

const UUIDS = new RegExp(UUID, 'gi')
/** Not `productId`, which names a thing of the site's. */
const OWN_ID = /^(?:id|key|uid|(?:client|request|idempotency|correlation|trace|temp|local)\w*(?:id|key))$/i
const RANDOM = /^(?=.*\d[a-z])[\w.-]{7,}$/i
const CACHE_BUSTER = /^(?:_|t|ts|cb|nonce|rnd|rand|random|timestamp|_rsc)$/

/** Answers requests from an archive, in the order in which the site answered them. */
export class Replay {
  readonly #byPlace = new Map<string, Recorded[]>()
  readonly #writes: Recorded[]
  readonly #played = new Set<Recorded>()
  readonly #progress = new Signal()
  /** When the latest write that has been replayed was made. */
  #clock = -Infinity

  constructor(private readonly entries: Recorded[]) {
    for (const entry of entries) {
      const key = placeOf(entry.method, entry.url)
      if (!this.#byPlace.get(key)?.push(entry)) this.#byPlace.set(key, [entry])
    }
    this.#writes = entries.filter(({ writes, status }) => writes && status > 0)
  }

  answer(request: Asked): Answer | 'failed' | { missing: string } {
    const url = new URL(request.url)
    const placed = this.#entriesAt(placeOf(request.method, url))
    const here = preferring(placed, (entry) => entry.url.host === url.host)
    const candidates = closest(here, request, (entry, id) => this.#wasMadeUp(id, entry.time))
    // A request that was aborted and made again is in the archive twice.
    const entry = this.#choose(preferring(candidates, ({ status }) => status > 0))
    if (!entry) return { missing: here[0] ? differenceOf(here[0], request) : 'it has no such request' }
    if (entry.gap) return { missing: `it has no whole body for this request: ${entry.gap}` }

    this.#played.add(entry)
    if (entry.writes) this.#clock = Math.max(this.#clock, entry.time)
    this.#progress.notify()
    if (entry.status === 0) return 'failed'
    const { status, statusText, headers, response, items, open } = entry
    if (!items && !open) return { status, statusText, headers, body: response }
    const script = items ?? [{ time: 0, sent: false, data: response }]
    return { status, statusText, headers, stream: (outlet) => this.#stream(entry, script, outlet) }
  }

  /** Whether the site had not named the id by that time, in an answer or a URL. */
  #wasMadeUp(id: string, time: number): boolean {
    const names = ({ url, response, items = [] }: Recorded): boolean =>
      url.href.includes(id) ||
      response.includes(id) ||
      items.some((it) => !it.sent && it.time < time && it.data.includes(id))
    return !this.entries.some((entry) => entry.time < time && names(entry))
  }

  #entriesAt(place: string): Recorded[] {
    const hasSecret = ([key]: [string, unknown]): boolean =>
      key.includes(REDACTED) && fitsAround(key.split(REDACTED), place)
    const known = this.#byPlace.get(place) ?? [...this.#byPlace].find(hasSecret)?.[1]
    if (known) return known
    // The page may make up an id for the path, such as a UUID or the time.
    const shapeOf = (key: string): string => key.replace(/[^/]+/g, (part) => (isVolatile(part) ? '*' : part))
    const alike = [...this.#byPlace].flatMap(([key, entries]) => (shapeOf(key) === shapeOf(place) ? entries : []))
    return alike.sort((a, b) => a.time - b.time)
  }

  /**
   * The next answer that has not been given, or else the last again. A page polls more or less often than it did, so
   * writes set the pace: what was read before a replayed write is skipped, and what was read after one waits for it.
   */
  #choose(candidates: Recorded[]): Recorded | undefined {
    const last = candidates.findLast((entry) => this.#played.has(entry))
    const rest = candidates.slice(last ? candidates.indexOf(last) + 1 : 0)
    if (rest[0]?.writes) return rest[0]
    const next = rest.find(({ time }) => time >= this.#clock) ?? rest.at(-1)
    return next && (!last || this.#isDue(next.time, next.url, last.time)) ? next : last
  }

  /** Whether the latest write to this site between the two times, if there was one, has been replayed or passed. */
  #isDue(time: number, { hostname }: URL, since: number): boolean {
    const write = this.#writes.findLast(
      (it) => it.time <= time && it.time > since && siteOf(it.url.hostname) === siteOf(hostname),
    )
    return !write || write.time <= this.#clock
  }

  async #stream({ url, open, time: opened }: Recorded, items: RecordedItem[], outlet: Outlet): Promise<void> {
    let [heard, expected] = [0, 0]
    const wake = (): void => this.#progress.notify()
    outlet.signal.addEventListener('abort', wake)
    const sentThen = items.filter(({ sent }) => sent)
    /** The ids that the page made up then, each with the one that it has made up now. The answers name them. */
    const renamed = new Map<string, string>()
    outlet.onMessage((data) => {
      const [item, now] = [sentThen[heard++], uuidsIn(data)]
      for (const [i, then] of uuidsIn(item?.data).entries()) {
        const isTheSites = items.find((it) => it.data.includes(then))?.sent === false
        if (!isTheSites && this.#wasMadeUp(then, item!.time)) renamed.set(then, now[i] ?? then)
      }
      wake()
    })
    for (const { time, sent, data } of items) {
      if (sent) expected++
      else {
        await this.#progress.until(
          () => outlet.signal.aborted || (heard >= expected && this.#isDue(time, url, opened)) || undefined,
          Infinity,
        )
        outlet.write(typeof data === 'string' ? data.replace(UUIDS, (id) => renamed.get(id) ?? id) : data)
      }
    }
    if (!open) {
      await this.#progress.until(() => outlet.signal.aborted || heard >= expected || undefined, Infinity)
      outlet.end()
    }
  }
}

function uuidsIn(data: string | Buffer | undefined): string[] {
  return typeof data === 'string' ? (data.match(UUIDS) ?? []) : []
}

/** A local site is on another port in each run. */
function placeOf(method: string, { protocol, hostname, host, pathname }: URL): string {
  return `${method.toUpperCase()} ${protocol}${isLoopback(hostname) ? '' : host}${pathname}`
}

function siteOf(hostname: string): string {
  return isLoopback(hostname) ? '' : hostname.split('.').slice(-2).join('.')
}

function preferring<T>(items: T[], better: (item: T) => boolean): T[] {
  return items.some(better) ? items.filter(better) : items
}

/** Tells whether the page had made up a recorded id. With one, a comparison is loose. */
type Loosely = ((id: string) => boolean) | undefined

/** Those with the same query and body; failing that, those that differ only in times, new ids and cache busters. */
function closest(
  entries: Recorded[],
  { query, body, requestBody }: Asked,
  wasMadeUp: (entry: Recorded, id: string) => boolean,
): Recorded[] {
  const fits = (entry: Recorded, loosely: Loosely): boolean =>
    same(groupFields(entry.url.searchParams), query, '', loosely) &&
    (entry.body === undefined || requestBody.state !== 'whole' || same(entry.body, body, '', loosely))
  const exact = entries.filter((entry) => fits(entry, undefined))
  return exact.length > 0 ? exact : entries.filter((entry) => fits(entry, (id) => entry.writes && wasMadeUp(entry, id)))
}

function differenceOf(entry: Recorded, { query, body }: Asked): string {
  const fields = [
    [groupFields(entry.url.searchParams), query],
    [entry.body, body],
  ].flatMap(([recorded, asked]) =>
    isPlainObject(recorded) && isPlainObject(asked)
      ? Object.keys({ ...recorded, ...asked }).filter((key) => !same(recorded[key], asked[key], key, () => false))
      : [],
  )
  return `it has this path only with another query or body${fields.length > 0 ? ` (${fields.slice(0, 5).join(', ')})` : ''}`
}

function same(recorded: unknown, asked: unknown, name: string, loosely: Loosely): boolean {
  if (typeof recorded === 'string' && recorded.includes(REDACTED))
    return fitsAround(recorded.split(REDACTED), String(asked))
  if (Array.isArray(recorded) && Array.isArray(asked)) {
    return recorded.length === asked.length && recorded.every((item, index) => same(item, asked[index], name, loosely))
  }
  if (isPlainObject(recorded) && isPlainObject(asked)) {
    // A browser exports an upload without its bytes.
    if (loosely && recorded.size === 0 && typeof recorded.name === 'string') return recorded.name === asked.name
    return Object.keys({ ...recorded, ...asked }).every((key) => same(recorded[key], asked[key], key, loosely))
  }
  if (recorded instanceof Buffer && asked instanceof Buffer) return recorded.equals(asked)
  if (recorded === asked || !loosely) return recorded === asked
  // The browser shows only the name of a file that a form posts.
  if (isPlainObject(asked)) return asked.name === recorded && 'size' in asked
  if (recorded === undefined || asked === undefined) return false
  const [before, now] = [recorded, asked].map((value) =>
    typeof value === 'string' ? value : JSON.stringify(value),
  ) as [string, string]
  return (
    CACHE_BUSTER.test(name) ||
    (isSecretParameter(name, before) && !/pass|pwd|pin/i.test(name)) ||
    (isVolatile(before) && isVolatile(now)) ||
    (OWN_ID.test(name) &&
      RANDOM.test(before) &&
      /^(?!undefined)[\w.-]{7,}$/.test(now) &&
      loosely(before) &&
      loosely(now))
  )
}

/** Whatever stands where the archive has had a secret removed. */
function fitsAround(parts: string[], text: string): boolean {
  let at = 0
  const inOrder = parts.every((part) => {
    const found = text.indexOf(part, at)
    at = found + part.length
    return found >= 0
  })
  return inOrder && text.startsWith(parts[0] ?? '') && text.endsWith(parts.at(-1) ?? '')
}
