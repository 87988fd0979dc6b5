/** In a person's browser, a BroadcastChannel also carries what their own tabs and other tests post. */
import type { Tab } from '../../driver/tab/tab.ts'
import type { PageReport } from '../../shared/protocol/net/page-reports.ts'

type Broadcast = Extract<PageReport, { is: 'broadcast' }>

const REMEMBERED = 200

/** Lets through what a context's own pages have sent, and anything where no other tab could have sent it. */
export class OwnBroadcasts {
  readonly #sent: string[] = []
  /** Received, with no sender known yet: two tabs report in any order. */
  #held: { key: string; log(): void }[] = []

  constructor(
    private readonly tabs: Map<number, Tab>,
    private readonly warn: (message: string) => void,
  ) {}

  async sift(tab: Tab, frame: number, { channel, data, sent }: Broadcast, log: () => void): Promise<void> {
    const key = JSON.stringify([channel, data.text])
    if (sent) {
      if (this.#sent.push(key) > REMEMBERED) this.#sent.shift()
      log()
      return this.#release((held) => held.key === key)
    }
    if (this.#sent.includes(key)) return log()
    const message = { key, log }
    this.#held = [...this.#held.slice(-REMEMBERED), message]
    const [asked] = await Promise.allSettled([tab.send('tab.hasNeighbours', { frame, own: [...this.tabs.keys()] })])
    // Then one of the page's workers has sent it.
    if (asked.status === 'fulfilled' && !asked.value) return this.#release((held) => held === message)
    if (this.#held.includes(message))
      this.warn(
        `the site is open in another tab, so the channel "${channel}" lists only what this test's pages post, and not their workers`,
      )
  }

  #release(isOurs: (held: { key: string }) => boolean): void {
    for (const held of this.#held.filter(isOurs)) held.log()
    this.#held = this.#held.filter((held) => !isOurs(held))
  }
}
