import { RidealongError } from '../protocol/errors.ts'
import type { BrowserPeer } from './browser-peer.ts'
import type { BrowserSource, Roster } from './roster.ts'

/** Several times the interval at which an extension looks for its hub. */
const CONNECT_MS = 4000

/** Hands out the everyday profiles in which the user has loaded the extension. */
export class AttachedProfiles implements BrowserSource {
  constructor(
    private readonly roster: Roster,
    /** The profiles that the last daemon had, so that one is not chosen merely for being the first to answer. */
    private readonly known: string[],
  ) {}

  async acquire(profile: string | undefined): Promise<BrowserPeer> {
    const names = (): string[] => this.roster.all.map((peer) => peer.info.profile)
    const ready = (): true | undefined => {
      const awaited = profile === undefined ? this.known : [profile]
      return (names().length > 0 && awaited.every((name) => names().includes(name))) || undefined
    }
    // Once the daemon is a few seconds old, every browser that runs has found it.
    const settled = Date.now() - process.uptime() * 1000 + CONNECT_MS
    const patient = profile !== undefined || names().length === 0
    await this.roster.changed.until(ready, patient ? Date.now() + CONNECT_MS : settled)
    return this.#choose(profile)
  }

  release(): void {
    // A profile is shared, and nothing in it is ever cleared.
  }

  #choose(profile: string | undefined): BrowserPeer {
    const { all } = this.roster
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
