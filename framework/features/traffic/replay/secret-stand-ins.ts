/** The secrets in whose place a page needs more than a marker. */
import { standInFor } from '../../../core/secrets/stand-ins.ts'
import { looksRandom } from '../../../shared/random-strings.ts'
import type { Exchange } from '../capture/exchange.ts'
import type { StreamItem } from '../capture/stream-item.ts'
import { standInJwt } from './stand-in-storage.ts'

type Passage = [time: number, data: string | Buffer]

export class SecretStandIns {
  readonly #sent: Passage[] = []
  readonly #received: Passage[] = []
  readonly #chosen = new Map<string, string | undefined>()
  readonly #drawn = new Set<string>()

  /** `given` has all that a page may have been given other than by the site: its storage, the spec, the environment. */
  constructor(
    exchanges: Exchange[],
    items: StreamItem[],
    private readonly given: string,
  ) {
    for (const { start, respondedAt = start, url, requestBody, responseBody, responseHeaders } of exchanges) {
      this.#sent.push([start, url], [start, requestBody.bytes()])
      this.#received.push([respondedAt, responseBody.bytes()], [respondedAt, Object.values(responseHeaders).join()])
    }
    for (const { time, direction, raw } of items) (direction === 'sent' ? this.#sent : this.#received).push([time, raw])
  }

  /**
   * A token that the page may decode gets one with no real signature. A value that the page has made up and waits to get back, such
   * as the id of a socket's session, gets another of its form, which a replay can then pair with the new one.
   */
  readonly of = (secret: string): string | undefined => {
    if (this.#chosen.has(secret)) return this.#chosen.get(secret)
    // A token may hold another.
    this.#chosen.set(secret, undefined).set(secret, standInJwt(secret) ?? this.#draw(secret))
    return this.#chosen.get(secret)
  }

  isDrawn(value: string): boolean {
    return [...this.#drawn].some((it) => it.includes(value))
  }

  #draw(secret: string): string | undefined {
    if (!/^[\w-]{16,128}$/.test(secret) || !looksRandom(secret) || this.given.includes(secret)) return undefined
    const firstIn = (passages: Passage[]): number =>
      passages.reduce((first, [time, data]) => (time < first && data.includes(secret) ? time : first), Infinity)
    const received = firstIn(this.#received)
    if (received === Infinity || firstIn(this.#sent) > received) return undefined
    const standIn = standInFor(secret, `made up ${this.#drawn.size}`)
    this.#drawn.add(standIn)
    return standIn
  }
}
