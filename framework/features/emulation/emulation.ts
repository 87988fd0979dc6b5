import { checkOptionNames } from '../../core/options/arguments.ts'
import { type HTTPCredentials, PERMISSIONS } from '../../core/options/emulation-options.ts'
import { checkOptions } from '../../core/options/options.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Credentials, Geolocation } from '../../shared/protocol/commands/emulation.ts'
import { type EmulateMediaOptions, emulatedOf, MEDIA_FEATURES, needingDebugger, type Wishes } from './emulated.ts'
import { assertDebuggerAllowed, onlyLaunched } from './refusals.ts'

/** What emulation needs of its browser context. */
export interface EmulatedContext extends Pick<Tab, 'lease' | 'options'> {
  injections: { addScript(script: string): Promise<unknown> }
  routing: { setExtraHeaders(headers: Record<string, string>): Promise<void> }
}

/** As in Playwright, the call warns and gives nothing. */
const NO_SERVICE_WORKERS = `if (globalThis.ServiceWorkerContainer)
  ServiceWorkerContainer.prototype.register = async () => console.warn("No service worker is registered: \`serviceWorkers\` is 'block'.")`

/** What the pages of one context are told of their browser, their device and their place. */
export class Emulation {
  #wishes: Wishes
  #credentials: Credentials | undefined
  /** Each open tab, with what `emulateMedia()` has asked of it. */
  readonly #tabs = new Map<Tab, { media: EmulateMediaOptions; isEmulated: boolean }>()

  constructor(private readonly context: EmulatedContext) {
    this.#wishes = context.options
  }

  get #throwaway(): boolean {
    return this.context.lease.browser.throwaway
  }

  /** Before the first page: refuses what cannot be done, and does what concerns the whole context. */
  async start(): Promise<void> {
    const { lease, options, injections, routing } = this.context
    this.#assertPossible(this.#wishes)
    if (options.ignoreHTTPSErrors) {
      if (!this.#throwaway)
        throw onlyLaunched('`ignoreHTTPSErrors`', 'Or trust the certificate in this browser, and remove the option.')
      await lease.hub.call('hub.ignoreCertificateErrors', { browser: lease.browser.id })
    }
    if (options.proxy && !this.#throwaway)
      throw onlyLaunched('`proxy`', 'Or set the proxy in this browser, and remove the option.')
    if (options.proxy?.password) redactor.learn(options.proxy.password)
    if (options.permissions) await this.grantPermissions(options.permissions)
    if (options.httpCredentials) await this.setCredentials(options.httpCredentials)
    if (options.serviceWorkers === 'block') await injections.addScript(NO_SERVICE_WORKERS)
    if (options.extraHTTPHeaders) await routing.setExtraHeaders(options.extraHTTPHeaders)
  }

  async adopt(tab: Tab): Promise<void> {
    this.#tabs.set(tab, { media: {}, isEmulated: false })
    tab.on('closed', () => this.#tabs.delete(tab))
    tab.on('viewportMissed', ({ wanted, reached }) => {
      tab.options = { ...tab.options, viewport: reached }
      const [from, to] = [wanted, reached].map(({ width, height }) => `${width}x${height}`)
      console.warn(
        `Ridealong: the viewport is ${to}, not ${from}. On this screen only the debugger can give that size.`,
      )
    })
    const hasCredentials = this.#credentials ?? this.context.options.proxy
    await Promise.all([this.#send(tab), hasCredentials && this.#sendCredentials(tab)])
  }

  async emulateMedia(tab: Tab, options: EmulateMediaOptions = {}): Promise<void> {
    checkOptionNames('emulateMedia()', options, [...Object.keys(MEDIA_FEATURES), 'media'])
    const { media, ...features } = options
    checkOptions(features)
    if (![undefined, null, 'screen', 'print'].includes(media))
      throw new RidealongError(
        'InvalidOption',
        `the option \`media\` takes 'screen', 'print' or null, not ${JSON.stringify(media)}`,
      )
    this.#assertPossible(options)
    const own = this.#tabs.get(tab)
    if (!own) throw tab.closed!
    Object.assign(own.media, Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)))
    await this.#send(tab)
  }

  setOffline(offline: boolean): Promise<void> {
    return this.#change(checkOptions({ offline: offline ?? null }))
  }

  setGeolocation(geolocation: Geolocation | null): Promise<void> {
    return this.#change(geolocation ? checkOptions({ geolocation }) : { geolocation: null })
  }

  async setCredentials(given: HTTPCredentials | null): Promise<void> {
    this.#credentials = given ? this.#checkCredentials(given) : undefined
    await this.#inEachTab((tab) => this.#sendCredentials(tab))
  }

  #sendCredentials(tab: Tab): Promise<void> {
    const { username, password = '' } = this.context.options.proxy ?? {}
    const proxy = username === undefined ? undefined : { username, password }
    return tab.send('tab.credentials', { credentials: this.#credentials, proxy })
  }

  async grantPermissions(permissions: string[], options: { origin?: string } = {}): Promise<void> {
    checkOptions({ permissions: permissions ?? null })
    checkOptionNames('grantPermissions()', options, ['origin'])
    if (options.origin !== undefined && !/^https?:/.test(URL.canParse(options.origin) ? options.origin : ''))
      throw new RidealongError(
        'InvalidArgument',
        `an origin is a URL, such as 'https://shop.example', not '${options.origin}'`,
      )
    const { hub, browser } = this.context.lease
    if (this.#throwaway) {
      const origin = options.origin && new URL(options.origin).origin
      const names = permissions.flatMap((name) => PERMISSIONS[name]!)
      return hub.call('hub.grantPermissions', { browser: browser.id, names, origin })
    }
    // The pages' clipboard is a private one, which needs none.
    const needed = permissions.filter((name) => !name.startsWith('clipboard-')).join(', ')
    if (needed)
      throw onlyLaunched(
        `\`permissions\` (${needed})`,
        "Or allow it in the site's settings yourself, and leave it out here.",
      )
  }

  async clearPermissions(): Promise<void> {
    const { hub, browser } = this.context.lease
    if (this.#throwaway) await hub.call('hub.resetPermissions', { browser: browser.id })
  }

  #checkCredentials(given: HTTPCredentials): Credentials {
    const { username, password, origin: named } = checkOptions({ httpCredentials: given }).httpCredentials
    redactor.learn(password)
    redactor.learn(Buffer.from(`${username}:${password}`).toString('base64'))
    const url = named ?? (this.#throwaway ? undefined : this.context.options.baseURL)
    if (url !== undefined || this.#throwaway) return { username, password, origin: url && new URL(url).origin }
    throw new RidealongError(
      'InvalidOption',
      '`httpCredentials` needs an origin in an attached browser',
      'There they go with each request, since Chrome would keep them for your own tabs if it were asked for them.',
      'Add `origin` to them, or set `baseURL`.',
    )
  }

  #assertPossible(wishes: Wishes): void {
    const [first] = needingDebugger(wishes, this.#throwaway)
    if (first) assertDebuggerAllowed(this.context.options, `\`${first}\``)
  }

  async #change(changes: Wishes): Promise<void> {
    this.#assertPossible(changes)
    this.#wishes = { ...this.#wishes, ...changes }
    await this.#inEachTab((tab) => this.#send(tab))
  }

  /** A popup may close meanwhile. */
  async #inEachTab(work: (tab: Tab) => Promise<void>): Promise<void> {
    const each = (tab: Tab): Promise<unknown> => work(tab).catch((error: Error) => tab.closed ?? Promise.reject(error))
    await Promise.all([...this.#tabs.keys()].map(each))
  }

  async #send(tab: Tab): Promise<void> {
    const own = this.#tabs.get(tab)!
    const wishes = { ...this.#wishes, ...own.media }
    const names = needingDebugger(wishes, this.#throwaway)
    if (names.length === 0 && !own.isEmulated) return
    own.isEmulated = true
    const purpose = names.map((name) => `\`${name}\``).join(', ') || 'emulation'
    const sending = tab.send('tab.emulate', { emulated: emulatedOf(wishes, this.#throwaway), purpose })
    tab.holdCommands(sending)
    await sending
  }
}
