import { RidealongError } from '../../shared/errors.ts'
import { LOOK_FOR_HUB_MS } from '../../shared/protocol/pairing.ts'
import type { BrowserPeer } from './browser-peer.ts'
import type { BrowserSource, ConnectedBrowsers } from './connected-browsers.ts'

/** By then, every browser that runs has found a new hub. */
const SETTLE_MS = LOOK_FOR_HUB_MS + 800
/** For a browser that is busy, or still starting. */
const CONNECT_MS = 4000

/** Hands out the everyday profiles in which the user has loaded the extension. */
export class AttachedProfiles implements BrowserSource {
  readonly #started = Date.now()

  constructor(
    private readonly connected: ConnectedBrowsers,
    /** The profiles that the last daemon had, so that one is not chosen merely for being the first to answer. */
    private readonly known: string[],
    private readonly remember: (profiles: string[]) => void = () => undefined,
  ) {}

  async acquire({ profile }: { profile?: string }): Promise<BrowserPeer> {
    const names = (): string[] => this.connected.all.map((peer) => peer.info.profile)
    const have = (wanted: string[]): true | undefined =>
      (wanted.length > 0 && wanted.every((name) => names().includes(name))) || undefined

    if (profile === undefined) {
      await this.connected.changed.until(() => have(this.known), this.#started + SETTLE_MS)
      await this.connected.changed.until(() => have(names()), Date.now() + CONNECT_MS)
    } else await this.connected.changed.until(() => have([profile]), Date.now() + CONNECT_MS)
    if (names().length > 0) this.remember(names())
    return this.#choose(profile)
  }

  release(): void {
    // A profile is shared, and nothing in it is ever cleared.
  }

  #choose(profile: string | undefined): BrowserPeer {
    const { all } = this.connected
    if (all.length === 0) {
      throw new RidealongError(
        'BrowserNotConnected',
        'no browser with the Ridealong extension answers',
        'Start your browser, and see that the extension is loaded and on at chrome://extensions.',
        '`ridealong doctor` checks each part. To use a throwaway browser instead, set RIDEALONG_BROWSER=launch.',
      )
    }
    const matches = all.filter((peer) => profile === undefined || peer.info.profile === profile)
    if (matches.length === 1) return matches[0]!
    throw new RidealongError(
      'ProfileNotFound',
      profile === undefined ? 'several browser profiles are connected' : `no connected profile is named "${profile}"`,
      `Connected: ${all.map((peer) => `"${peer.info.profile}"`).join(', ')}.`,
      "Choose one with the `profile` option. A profile's name is set in the extension's popup.",
    )
  }
}
