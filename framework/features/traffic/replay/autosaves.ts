/**
 * What a page saves when a timer fires. Which states it saves on the way depends on the machine's speed, so they may
 * differ from the recorded ones. What the spec has typed has to be among them.
 */
import type { Exchange } from '../capture/exchange.ts'
import { isAsset, isWrite, type Recorded } from '../har/archive.ts'
import type { IsOwn, Replay } from '../har/replay.ts'
import { isPlainObject } from '../match/subset.ts'

export interface LostWrite {
  write: Recorded
  /** A text of the spec that it had carried. */
  text?: string
}

const STRING_LITERAL = /(["'`])((?:\\.|(?!\1)[^\\\n]){4,200})\1/g

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string' || value instanceof Buffer) return [value.toString()]
  return Array.isArray(value) || isPlainObject(value) ? Object.values(value).flatMap(stringsIn) : []
}

function carries(body: unknown, text: string): boolean {
  return stringsIn(body).some((it) => it.includes(text))
}

function tells({ response, type }: Recorded, text: string): boolean {
  return !isAsset({ type }) && (response.includes(text) || response.includes(JSON.stringify(text).slice(1, -1)))
}

function placeOf({ method, url }: Recorded): string {
  return `${method} ${url.origin}${url.pathname}`
}

export class Autosaves {
  /** The writes to each place that a timer has written to. */
  readonly #writes: Recorded[]
  readonly #literals: string[]
  readonly #sent: unknown[] = []
  /** Those whose answer has been given for another state. */
  readonly #lent = new Set<Recorded>()

  constructor(
    private readonly entries: Recorded[],
    private readonly replay: Replay,
    source: string,
  ) {
    const places = new Set(entries.filter(({ writes, timed }) => writes && timed).map(placeOf))
    this.#writes = entries.filter((it) => it.writes && it.status > 0 && it.status < 400 && places.has(placeOf(it)))
    this.#literals = Array.from(source.matchAll(STRING_LITERAL), (found) => found[2]!.replace(/\\(["'`])/g, '$1'))
  }

  has(write: Recorded): boolean {
    return this.#writes.includes(write)
  }

  hasLent(write: Recorded): boolean {
    return this.#lent.has(write)
  }

  /** Call it for each request that is answered. */
  note(request: Exchange): void {
    if (isWrite(request)) this.#sent.push(request.body)
  }

  /** Whether the request goes to such a place. */
  covers(request: Exchange, isOwn: IsOwn): boolean {
    return this.#beside(request, isOwn).length > 0
  }

  /** The write that answers a state on the way: one whose texts were all sent then, if in another mix or less in full. */
  answerFor(request: Exchange, isOwn: IsOwn): Recorded | undefined {
    const { replay } = this
    const wasSent = (text: string): boolean =>
      this.entries.some(
        (it) => it.writes && stringsIn(it.body).some((sent) => replay.renaming.apply(sent).includes(text)),
      )
    const fitting = this.#beside(request, isOwn).filter((write) =>
      replay
        .differences(write, request)
        .every(({ recorded, asked }) => typeof recorded === 'string' && typeof asked === 'string' && wasSent(asked)),
    )
    const write = fitting.find((it) => !replay.played.has(it)) ?? fitting.at(-1)
    if (write) this.#lent.add(write)
    return write
  }

  /** The saves that the page has not made, although it has been told what came of them. */
  lost(): LostWrite[] {
    const { entries, replay } = this
    const unplayed = this.#writes.filter((write) => !replay.played.has(write)).reverse()
    return unplayed.flatMap((write): LostWrite[] => {
      const later = [...replay.played].filter((it) => !it.writes && !isAsset(it) && it.time > write.time)
      if (write.method === 'DELETE') {
        const name = write.url.pathname.split('/').at(-1)
        const isDraft = this.#writes.some((it) => it.method !== 'DELETE' && it.url.pathname.endsWith(`/${name}`))
        return !isDraft && later.some((it) => !it.timed && !it.items) ? [{ write }] : []
      }
      const isTold = (text: string): boolean =>
        later.some((it) => tells(it, text)) &&
        !entries.some((it) => it.time < write.time && !it.writes && tells(it, text))
      const text = this.#literals.find(
        (it) => carries(write.body, it) && !carries(this.#sent, it) && (this.#lent.has(write) || isTold(it)),
      )
      return text === undefined ? [] : [{ write, text }]
    })
  }

  #beside(request: Exchange, isOwn: IsOwn): Recorded[] {
    const isSamePlace = (write: Recorded): boolean =>
      this.replay.differences(write, request).every(({ path }) => /^(?:query|body)/.test(path))
    return this.#writes.filter((write) => isOwn(write) && write.method === request.method && isSamePlace(write))
  }
}
