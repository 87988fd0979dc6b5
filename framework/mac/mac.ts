import type { TimeoutOptions } from '../page/page-options.ts'
import type { Page } from '../page/page.ts'
import { TARGET } from '../page/target.ts'
import { hasCode, RidealongError } from '../protocol/errors.ts'
import type { Box } from '../tree/node.ts'
import { App } from './app.ts'
import { browserWindowOf } from './browser-window.ts'
import { AppLink, type Link } from './link.ts'
import { spotlightCommand } from './system-commands.ts'
import { witnessOf } from './witness.ts'

export interface AppOptions extends TimeoutOptions {
  /** The default of `requireFrontmost` for this app's keys. */
  requireFrontmost?: boolean
}

export interface LaunchOptions extends AppOptions {
  args?: string[]
  env?: Record<string, string>
  /** False for an app that opens no window by itself, such as one that lives in the menu bar. */
  window?: boolean
}

export interface RunningApp {
  /** The bundle identifier on macOS, the program's name on Linux. */
  id: string
  name: string
  pid: number
  /** Whether `mac.allow` covers it. */
  allowed: boolean
}

export interface MacPermission {
  name: string
  granted: boolean
  neededFor: string
  /** Where to give it. */
  remedy: string
}

/** An app's first start can take far longer than a step. */
const LAUNCH_TIMEOUT = 20_000

/** Its contents are put back when the test ends. */
export class Clipboard {
  readonly #link: Link

  /** @internal */
  constructor(link: Link) {
    this.#link = link
  }

  read(options?: TimeoutOptions): Promise<string> {
    return this.#link.step('read the clipboard', 'clipboard.read', {}, options)
  }

  async write(text: string, options?: TimeoutOptions): Promise<void> {
    await this.#link.step('write to the clipboard', 'clipboard.write', { text }, options)
  }
}

/** The desktop and its apps. */
export class Mac {
  readonly clipboard: Clipboard
  readonly #link: Link

  /** @internal */
  constructor(link: Link) {
    this.#link = link
    this.clipboard = new Clipboard(link)
  }

  /** Starts a new instance in the background, and quits it when the test ends. */
  async launch(id: string, { args, env, window, ...options }: LaunchOptions = {}): Promise<App> {
    const timeout = options.timeout ?? Math.max(this.#link.timeout(), LAUNCH_TIMEOUT)
    return this.#open(
      await this.#link.step(`launch ${id}`, 'apps.launch', { id, args, env, window }, { timeout }),
      options,
    )
  }

  /** Attaches to an app that is running, and leaves it running. `pid` chooses among several instances. */
  async app(id: string, { pid, timeout, ...options }: AppOptions & { pid?: number } = {}): Promise<App> {
    return this.#open(
      await this.#link.step(`attach to ${id}`, 'apps.attach', { id, process: pid }, { timeout }),
      options,
    )
  }

  /** The browser that shows `page`, for its native dialogs and menus. It has to be in `mac.allow` like any app. */
  browser(page: Page, options: AppOptions = {}): Promise<App> {
    const title = "find the page's browser"
    return this.#link.scope.step(title, async () => {
      const tab = page?.[TARGET]?.tab
      if (!tab) throw new RidealongError('InvalidArgument', 'mac.browser() takes a page')
      const { id, name, pid } = (await browserWindowOf(this.#link, tab, title, this.#link.timeout(options))).app
      // It is no witness: the report would show the user's own windows.
      return new App(new AppLink(this.#link, id, pid, options.requireFrontmost ?? false), name)
    })
  }

  apps(): Promise<RunningApp[]> {
    return this.#link.step('list the apps', 'apps.list', {})
  }

  frontmost(): Promise<RunningApp | null> {
    return this.#link.step('find the frontmost app', 'apps.frontmost', {})
  }

  /** `scale` is the number of pixels to a point. */
  displays(): Promise<{ frame: Box; scale: number; main: boolean }[]> {
    return this.#link.step('list the displays', 'displays', {})
  }

  permissions(): Promise<MacPermission[]> {
    return this.#link.step('read the permissions', 'permissions', {})
  }

  /** Whether apps can be driven here, for skipping a test where they cannot. */
  async isAvailable(): Promise<boolean> {
    try {
      const permissions = await (
        await this.#link.bridge()
      ).call('permissions', {}, { title: 'read the permissions', timeout: this.#link.timeout() })
      return permissions.some(({ name, granted }) => name.startsWith('Accessibility') && granted)
    } catch (error) {
      if (hasCode(error, 'BridgeUnavailable')) return false
      throw error
    }
  }

  /** The paths that Spotlight finds for a query in `mdfind`'s syntax. macOS only. */
  async spotlight(query: string, options: TimeoutOptions & { onlyIn?: string } = {}): Promise<string[]> {
    const paths = await this.#link.command(
      'search with Spotlight',
      () => spotlightCommand(query, options.onlyIn),
      options,
    )
    return paths.split('\0').filter(Boolean)
  }

  #open({ id, name, pid }: Omit<RunningApp, 'allowed'>, { requireFrontmost = false }: AppOptions): App {
    const app = new AppLink(this.#link, id, pid, requireFrontmost)
    app.scope.witnesses.add(witnessOf(app, name))
    return new App(app, name)
  }
}
