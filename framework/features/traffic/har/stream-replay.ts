import { randomStringsIn } from '../../../shared/random-strings.ts'
import type { Signal } from '../../../shared/signal.ts'
import type { Outlet } from '../answers/answer.ts'
import { parseLoosely } from '../content/content.ts'
import type { Recorded, RecordedItem } from './archive.ts'
import { closest, describeMismatches } from './closest.ts'
import { isMatch, type Mismatch, mismatches } from './compare.ts'
import type { Attempt, Pairs, Renaming } from './renaming.ts'

/** A frame that the page has sent, and the archive lacks. */
export interface MissedFrame {
  socket: Recorded
  timed: boolean | undefined
  /** How it differs from the recorded frame that comes closest. */
  differences: string[]
}

/** What a stream needs of the replay that it is part of. */
interface Pace {
  progress: Signal
  renaming: Renaming
  settings: { onMissedFrame?: (frame: MissedFrame) => void }
  isDue(time: number, url: URL, since: number, certain: boolean): boolean
}

/** An item for the page, with what it waits for. */
interface Incoming {
  item: RecordedItem
  /** The frame that it replies to. */
  cause: RecordedItem | undefined
  /** The last frame before it that the page is sure to send. */
  follows: RecordedItem | undefined
}

/** How long a reply waits for what else had happened before it. */
const GRACE_MS = 1000

function textOf(data: string | Buffer): string {
  return typeof data === 'string' ? data : data.toString('latin1')
}

function isHeartbeat(data: string | Buffer): boolean {
  return (
    data.length < 200 && /^(?:\d|\s*|\{\})$|(?:^|"|':)(?:p[io]ng|heart-?beat|keep-?alive|hb)(?:$|")/i.test(textOf(data))
  )
}

/** Plays the frames of a socket or the events of a stream, each once the page has done what had led to it. */
export class StreamReplay {
  readonly #outgoing: RecordedItem[]
  readonly #incoming: Incoming[] = []
  readonly #waiting: Set<Incoming>
  /** When each frame was sent in this run. */
  readonly #heard = new Map<RecordedItem, number>()
  /** The index of the latest of them. Those before it are passed. */
  #position = -1

  constructor(
    private readonly pace: Pace,
    private readonly entry: Recorded,
    items: RecordedItem[],
    private readonly outlet: Outlet,
  ) {
    this.#outgoing = items.filter(({ sent }) => sent)
    const introducer = new Map<string, RecordedItem>()
    let follows: RecordedItem | undefined
    for (const [index, item] of items.entries()) {
      const ids = randomStringsIn(textOf(item.data), { bare: true }).map(({ value }) => value)
      for (const id of ids) if (!introducer.has(id) && !entry.url.href.includes(id)) introducer.set(id, item)
      if (item.sent) {
        if (!item.timed && !isHeartbeat(item.data)) follows = item
        continue
      }
      const before = items[index - 1]
      const isPong = before?.sent && isHeartbeat(before.data) && isHeartbeat(item.data)
      const causes = new Set(ids.map((id) => introducer.get(id)))
      const cause = this.#outgoing.findLast((frame) => causes.has(frame)) ?? (isPong ? before : undefined)
      this.#incoming.push({ item, cause, follows })
    }
    this.#waiting = new Set(this.#incoming)
  }

  async run(): Promise<void> {
    const { outlet, pace } = this
    outlet.signal.addEventListener('abort', () => pace.progress.notify())
    outlet.onMessage((data, timed) => this.#hear(data, timed))
    const last = this.#outgoing.findLast((it) => !it.timed && !isHeartbeat(it.data))
    const isOver = (): true | undefined => {
      this.#deliver()
      const owesMore = [...this.#waiting].some(({ cause }) => !cause || !this.#isPassed(cause))
      return outlet.signal.aborted || (!owesMore && this.#isPassed(last)) || undefined
    }
    await pace.progress.until(isOver, Infinity)
    if (!this.entry.open) outlet.end()
  }

  #isPassed(frame: RecordedItem | undefined): boolean {
    return !frame || this.#outgoing.indexOf(frame) <= this.#position
  }

  #deliver(): void {
    const { url, time: opened } = this.entry
    for (const incoming of this.#waiting) {
      const { item, cause, follows } = incoming
      const asked = cause ? this.#heard.get(cause) : Infinity
      if (asked === undefined) continue
      const isInTurn = this.#isPassed(follows) && this.pace.isDue(item.time, url, opened, true)
      if (!isInTurn && Date.now() - asked < GRACE_MS) continue
      this.#waiting.delete(incoming)
      this.#write(item)
    }
  }

  #write({ data }: RecordedItem, own?: Pairs): void {
    this.outlet.write(this.pace.renaming.apply(data, undefined, own))
  }

  #hear(data: string | Buffer, timed: boolean | undefined): void {
    const fresh = this.#outgoing.filter((frame) => !this.#heard.has(frame))
    const fits = (frame: RecordedItem): boolean => isMatch(this.#mismatches(frame, data))
    const ahead = fresh.filter((frame) => !this.#isPassed(frame))
    const frame =
      ahead.find(fits) ?? fresh.find(fits) ?? [...this.#heard.keys()].findLast(fits) ?? this.#miss(data, timed, ahead)
    if (!frame) return
    const attempt = this.#attempt(frame)
    Array.from(this.#mismatches(frame, data, attempt))
    this.pace.renaming.learn(attempt.pairs)
    if (attempt.repeats) {
      for (const { item, cause } of this.#incoming) if (cause === frame) this.#write(item, attempt.pairs)
      return
    }
    this.#heard.set(frame, Date.now())
    if (!isHeartbeat(frame.data)) this.#position = Math.max(this.#position, this.#outgoing.indexOf(frame))
    this.#deliver()
    this.pace.progress.notify()
    setTimeout(() => (this.#deliver(), this.pace.progress.notify()), GRACE_MS + 10).unref()
  }

  #miss(data: string | Buffer, timed: boolean | undefined, ahead: RecordedItem[]): RecordedItem | undefined {
    const { onMissedFrame } = this.pace.settings
    if (!onMissedFrame) return ahead.find((frame) => isHeartbeat(frame.data) === isHeartbeat(data))
    if (isHeartbeat(data)) return undefined
    const found = (frame: RecordedItem): Mismatch[] => [...this.#mismatches(frame, data)]
    const distance = (frame: RecordedItem): number =>
      found(frame).length + Math.abs(frame.data.length - data.length) / (frame.data.length + data.length)
    const nearest = closest([...ahead, ...this.#outgoing], distance)
    onMissedFrame({ socket: this.entry, timed, differences: nearest ? describeMismatches(found(nearest)) : [] })
    return undefined
  }

  #attempt(frame: RecordedItem): Attempt {
    return { time: frame.time, repeats: this.#heard.has(frame), pairs: new Map() }
  }

  #mismatches(frame: RecordedItem, data: string | Buffer, attempt = this.#attempt(frame)): Generator<Mismatch> {
    const [recorded, asked] = [frame.data, data].map(valueOf)
    return mismatches(recorded, asked, 'message', (then, now, name) =>
      this.pace.renaming.accepts(then, now, name, attempt),
    )
  }
}

/** Of a binary frame, the runs of text between its other bytes too, so that a difference can be read. */
function valueOf(data: string | Buffer): unknown {
  if (typeof data === 'string') return parseLoosely(data)
  return data
    .toString('latin1')
    .split(/(\{"[^]*\})/)
    .map(parseLoosely)
}
