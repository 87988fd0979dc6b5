import { HUB_ITSELF, type BrowserPeer } from '../hub/browser-peer.ts'
import type { BrowserSource, Roster } from '../hub/roster.ts'
import type { Result } from '../protocol/commands/index.ts'
import { formatDuration, RidealongError } from '../protocol/errors.ts'
import type { Pairing } from '../protocol/pairing.ts'
import { openDisplay, type Display } from './display.ts'
import { findBrowser } from './find.ts'
import { launchBrowser, type LaunchedBrowser } from './launch.ts'

export interface LaunchOptions {
  executablePath?: string
  headless?: boolean
  args?: string[]
}

const CONNECT_MS = 25_000
const RESET_MS = 10_000
/** Branded Chrome has ignored `--load-extension` since version 137. */
const BRANDED_CHROME = /google-chrome|Google Chrome$|Google\\Chrome\\|opt\/google\/chrome/
/** How long another build gets to obey that flag. */
const FLAG_MS = 6000

/**
 * Throwaway browsers, each lent to one test at a time. An extension has one cookie jar, so tests that run at once
 * need a browser each; between tests it is wiped, not restarted.
 */
export class BrowserPool implements BrowserSource {
  readonly #running = new Map<string, LaunchedBrowser>()
  /** Browsers that nobody holds, each ready once it is wiped. One that could not be wiped gives `undefined`. */
  readonly #spare: Promise<BrowserPeer | undefined>[] = []
  #display: Promise<Display> | undefined
  #launched = 0
  #closed = false

  constructor(
    private readonly roster: Roster,
    private readonly pairing: Pairing,
    private readonly options: LaunchOptions,
  ) {}

  async acquire(): Promise<BrowserPeer> {
    for (let spare = this.#spare.shift(); spare; spare = this.#spare.shift()) {
      const peer = await spare
      if (peer?.connected) return peer
      if (peer) await this.#discard(peer.info.id)
    }
    return this.#launch()
  }

  release(peer: BrowserPeer): void {
    this.#spare.push(this.#wipe(peer))
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([...this.#running.keys()].map((name) => this.#discard(name)))
    await (await this.#display)?.close()
  }

  async #wipe(peer: BrowserPeer): Promise<BrowserPeer | undefined> {
    const giveUp = setTimeout(() => peer.socket.terminate(), RESET_MS).unref()
    try {
      await peer.call(HUB_ITSELF, 'profile.reset', {})
      return peer
    } catch {
      // Whatever went wrong, the next test gets a new browser rather than a doubtful one.
      await this.#discard(peer.info.id)
      return undefined
    } finally {
      clearTimeout(giveUp)
    }
  }

  async #discard(name: string): Promise<void> {
    await this.#running.get(name)?.close()
    this.#running.delete(name)
  }

  async #launch(): Promise<BrowserPeer> {
    const program = await findBrowser(this.options.executablePath)
    const display = await (this.#display ??= openDisplay(this.options.headless))
    if (this.#closed) throw new RidealongError('LaunchFailed', 'the run has ended')
    const name = `throwaway-${++this.#launched}`
    const browser = launchBrowser(program, display, { ...this.pairing, throwaway: name }, this.options.args ?? [])
    this.#running.set(name, browser)

    const outcome = await Promise.race([this.#connect(name, program, browser), browser.ended])
    if (typeof outcome !== 'string') return outcome
    await this.#discard(name)
    throw new RidealongError(
      'LaunchFailed',
      `could not start ${program}`,
      outcome.trim().split('\n').slice(-8).join('\n'),
      'Try `ridealong doctor`, or name another browser in RIDEALONG_EXECUTABLE.',
    )
  }

  /** The browser's peer, or why there is none. */
  async #connect(name: string, program: string, browser: LaunchedBrowser): Promise<BrowserPeer | string> {
    const start = Date.now()
    let alive = true
    void browser.ended.then(() => {
      alive = false
      this.roster.changed.notify()
    })
    const arrival = (ms: number): Promise<BrowserPeer | undefined | null> =>
      this.roster.changed.until(() => (alive ? this.roster.get(name) : null), start + ms)

    // Loading it a second time would restart it, so this is only for a browser that has not loaded it.
    let peer = await arrival(BRANDED_CHROME.test(program) ? 0 : FLAG_MS)
    if (peer === undefined) {
      const loading = browser.pipe.loadExtension(browser.extensionFolder).catch((error: unknown) => error)
      await Promise.race([loading, arrival(CONNECT_MS)])
      peer = await arrival(CONNECT_MS)
    }
    if (peer === null) return browser.ended
    if (!peer)
      return `Its extension did not connect within ${formatDuration(CONNECT_MS)}. A policy may forbid unpacked extensions.`

    peer.info.pid = browser.pid
    const status = (await peer.call(HUB_ITSELF, 'profile.status', {})) as Result<'profile.status'>
    if (!status.userScripts) await browser.pipe.allowUserScripts()
    return peer
  }
}
