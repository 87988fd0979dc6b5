import { setTimeout as sleep } from 'node:timers/promises'
import { formatDuration, hasCode, messageOf, RidealongError } from '../../shared/errors.ts'
import type { Params, Result } from '../../shared/protocol/commands/index.ts'
import type { Pairing } from '../../shared/protocol/pairing.ts'
import { HUB_ITSELF, type BrowserPeer } from '../hub/browser-peer.ts'
import type { BrowserSource, ConnectedBrowsers } from '../hub/connected-browsers.ts'
import { BrowserSettings } from './browser-settings.ts'
import { openDisplay, type Display } from './display.ts'
import { findBrowser } from './find.ts'
import { holdPopups } from './held-popups.ts'
import { launchBrowser, proxyFlags, type LaunchedBrowser } from './launch.ts'

export interface LaunchOptions {
  executablePath?: string
  headless?: boolean
  args?: string[]
}

const CONNECT_MS = 25_000
const RESET_MS = 10_000
const POLICY = [
  'It has to be version 137 or later, and no policy may forbid unpacked extensions, as ExtensionInstallBlocklist and',
  'ExtensionDeveloperModeSettings can (see chrome://policy). `ridealong install-browser` then gets another browser.',
].join('\n')
const FOREIGN_PROFILE = [
  'It does not use the profile that was made for it, and may be using yours. Nothing was loaded into it or cleared.',
  'The policy UserDataDir does that (see chrome://policy), as does a script that adds --user-data-dir.',
].join('\n')

/** Loads the extension, which can wipe a profile, only once the profile is proven to be ours. */
async function equip(browser: LaunchedBrowser, fail: (cause: string) => void): Promise<void> {
  await browser.pipe.send('Browser.getVersion', {})
  if (browser.usesOwnProfile()) return browser.pipe.loadExtension(browser.extensionFolder)
  fail(FOREIGN_PROFILE)
}

/**
 * Throwaway browsers, each lent to one test at a time. An extension has one cookie jar, so tests that run at once
 * need a browser each; between tests it is wiped, not restarted.
 */
export class BrowserPool implements BrowserSource {
  readonly #running = new Map<string, LaunchedBrowser>()
  /** Browsers that nobody holds, each ready once it is wiped. One that could not be wiped gives `undefined`. */
  readonly #spare: Promise<BrowserPeer | undefined>[] = []
  /** Those that each was started with for one context. */
  readonly #flags = new WeakMap<BrowserPeer, string[]>()
  #display: Promise<Display> | undefined
  #launched = 0
  #closed = false

  constructor(
    private readonly browsers: ConnectedBrowsers,
    private readonly pairing: Pairing,
    private readonly options: LaunchOptions,
  ) {}

  async acquire({ ignoreHTTPSErrors, proxy }: Params<'hub.acquire'>): Promise<BrowserPeer> {
    const flags = proxy ? proxyFlags(proxy, this.pairing.port) : []
    const fits = (peer: BrowserPeer): boolean =>
      (ignoreHTTPSErrors || !peer.settings?.ignoresCertificateErrors) && this.#flags.get(peer)?.join() === flags.join()
    for (let spare = this.#spare.shift(); spare; spare = this.#spare.shift()) {
      const peer = await spare
      if (peer?.connected && fits(peer)) return peer
      if (peer) await this.#discard(peer.info.id)
    }
    return this.#launch(flags)
  }

  /** Starts a browser before it is asked for. If that fails, the first to ask is told why. */
  prepare(): void {
    const launching = this.#launch()
    launching.catch(() => undefined)
    this.#spare.push(launching)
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
    const outcome = await Promise.race([this.#clean(peer), sleep(RESET_MS, undefined, { ref: false })])
      // Whatever went wrong, the next test gets a new browser rather than a doubtful one.
      .catch(() => undefined)
    if (!outcome) await this.#discard(peer.info.id)
    return outcome
  }

  async #clean(peer: BrowserPeer): Promise<BrowserPeer | undefined> {
    if (!(await peer.settings?.reset())) return undefined
    const { spareWasUsed } = (await peer.call(HUB_ITSELF, 'profile.closeWindows', {})) as Result<'profile.closeWindows'>
    const renewing = spareWasUsed && this.#running.get(peer.info.id)!.pipe.renewBlankTab()
    await Promise.all([renewing, peer.call(HUB_ITSELF, 'profile.reset', {})])
    return peer
  }

  async #discard(name: string): Promise<void> {
    await this.#running.get(name)?.close()
    this.#running.delete(name)
  }

  async #launch(flags: string[] = []): Promise<BrowserPeer> {
    if (this.options.args?.some((arg) => /^--?user-data-dir\b/.test(arg))) {
      throw new RidealongError(
        'InvalidOption',
        '`launchArgs` may not have --user-data-dir: a launched browser is wiped between tests',
        'To test with a profile of yours, attach to it (`ridealong setup`), or save its `storageState`.',
      )
    }
    const program = await findBrowser(this.options.executablePath)
    const display = this.#closed ? undefined : await (this.#display ??= openDisplay(this.options.headless))
    if (!display || this.#closed) throw new RidealongError('LaunchFailed', 'the run has ended')
    const name = `throwaway-${++this.#launched}`
    const browser = launchBrowser(program, display, { ...this.pairing, throwaway: name }, [
      ...(this.options.args ?? []),
      ...flags,
    ])
    this.#running.set(name, browser)

    const outcome = await Promise.race([this.#connect(name, browser), browser.ended])
    if (typeof outcome !== 'string') {
      this.#flags.set(outcome, flags)
      return outcome
    }
    await this.#discard(name)
    throw new RidealongError(
      'LaunchFailed',
      `could not start ${program}`,
      outcome.trim().split('\n').slice(-8).join('\n'),
      'Try `ridealong doctor`, or name another browser in RIDEALONG_EXECUTABLE.',
    )
  }

  /** The browser's peer, or why there is none. */
  async #connect(name: string, browser: LaunchedBrowser): Promise<BrowserPeer | string> {
    let failure: string | undefined
    const fail = (cause: string): void => {
      failure ??= cause
      this.browsers.changed.notify()
    }
    void browser.ended.then(fail)
    // If the browser has ended, its own last words say more than the broken pipe does.
    equip(browser, fail).catch((error: unknown) => {
      if (!hasCode(error, 'BrowserGone')) fail(`It refused the extension: ${messageOf(error)}\n${POLICY}`)
    })
    const peer = await this.browsers.changed.until(() => failure ?? this.browsers.get(name), Date.now() + CONNECT_MS)
    if (typeof peer !== 'object')
      return peer ?? `Its extension did not connect within ${formatDuration(CONNECT_MS)}.\n${POLICY}`

    peer.info.pid = browser.pid
    peer.settings = new BrowserSettings(browser.pipe)
    const status = (await peer.call(HUB_ITSELF, 'profile.status', {})) as Result<'profile.status'>
    if (!status.userScripts) await browser.pipe.allowUserScripts()
    await holdPopups(browser.pipe, (target, opener) => peer.call(HUB_ITSELF, 'popup.hold', { target, opener }))
    return peer
  }
}
