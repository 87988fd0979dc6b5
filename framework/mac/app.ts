import { Finder } from '../locators/finder.ts'
import type { TimeoutOptions } from '../page/page-options.ts'
import type { QueryStep } from '../protocol/query.ts'
import { PICTURED, type Pictured } from '../screenshot/pictured.ts'
import { ASSERTABLE } from '../steps/assertable.ts'
import { AppAssertable, type AppTreeOptions } from './app-assertable.ts'
import { AppKeyboard, AppMouse } from './app-devices.ts'
import { AppLocator } from './app-locator.ts'
import { AppPictured } from './app-pictured.ts'
import { AppWindow } from './app-window.ts'
import type { AppLink } from './link.ts'
import { recognizeText, screenshot, type AppScreenshot, type AppScreenshotOptions, type TextLine } from './picture.ts'
import { appleScriptCommand, logCommand, parseLog, type LogEntry, type LogQuery } from './system-commands.ts'

export interface MenuItem {
  name: string
  enabled: boolean
  checked: boolean
  hasSubmenu: boolean
}

/** One running app. */
export class App extends Finder<AppLocator> {
  /** The bundle identifier on macOS, the program's name on Linux. */
  readonly id: string
  readonly name: string
  readonly pid: number
  readonly keyboard: AppKeyboard
  readonly mouse: AppMouse
  /** @internal */
  readonly [ASSERTABLE]: AppAssertable
  /** @internal */
  readonly [PICTURED]: Pictured
  readonly #app: AppLink

  /** @internal */
  constructor(app: AppLink, name: string) {
    super()
    this.#app = app
    this.id = app.id
    this.name = name
    this.pid = app.pid
    this.keyboard = new AppKeyboard(app)
    this.mouse = new AppMouse(app)
    this[ASSERTABLE] = new AppAssertable(app, [])
    this[PICTURED] = new AppPictured(app, [], app.id)
  }

  protected extend(...steps: QueryStep[]): AppLocator {
    return new AppLocator(this.#app, steps)
  }

  /** The very element that has this ref in `tree({ refs: true })`. Once that has gone, steps fail with `StaleElement`. */
  getByRef(ref: string): AppLocator {
    return this.extend({ by: 'ref', ref })
  }

  /** Its windows and menu bar, as the YAML that `toMatchTree` takes. */
  tree(options?: AppTreeOptions): Promise<string> {
    return this[ASSERTABLE].yaml(options)
  }

  /** Front to back. */
  async windows(): Promise<AppWindow[]> {
    const windows = await this.#app.step(`list the windows of ${this.id}`, 'windows.list', {})
    return windows.map((window) => new AppWindow(this.#app, window))
  }

  /** Chooses a menu item by the titles that lead to it. Case and a trailing ellipsis do not matter. */
  async menu(...path: string[]): Promise<void> {
    await this.#app.step(`choose ${path.join(' > ')} in ${this.id}`, 'menu.choose', { path })
  }

  /** The items of a menu, or with no path the menus of the menu bar. */
  menuItems(...path: string[]): Promise<MenuItem[]> {
    return this.#app.step(`list ${path.join(' > ') || 'the menus'} of ${this.id}`, 'menu.list', { path })
  }

  /** Makes it the frontmost app. Nothing else takes the focus, and the test's end gives it back. */
  async activate(options?: TimeoutOptions): Promise<void> {
    await this.#app.step(`activate ${this.id}`, 'apps.activate', {}, options)
  }

  async hide(options?: TimeoutOptions): Promise<void> {
    await this.#app.step(`hide ${this.id}`, 'apps.hide', {}, options)
  }

  /** Only for an app that this test launched. One that does not go when asked is forced to. */
  async quit(options?: TimeoutOptions): Promise<void> {
    await this.#app.step(`quit ${this.id}`, 'apps.quit', {}, options)
  }

  /** Of its front window, whatever covers that. */
  screenshot(options?: AppScreenshotOptions): Promise<AppScreenshot> {
    return screenshot(this.#app, this.id, {}, options)
  }

  /** The lines of text in its front window's picture, for an app with no tree. macOS only. */
  ocr(options?: TimeoutOptions): Promise<TextLine[]> {
    return recognizeText(this.#app, this.id, {}, options)
  }

  /** Runs `script` inside `tell application id …`, with `args` as `argv`, and gives its result. macOS only. */
  async appleScript(script: string, args: string[] = [], options?: TimeoutOptions): Promise<string> {
    const title = `run AppleScript in ${this.id}`
    const result = await this.#app.link.command(title, () => appleScriptCommand(this.id, script, args), options)
    return result.replace(/\n$/, '')
  }

  /** What this process has written to the unified log. macOS only. */
  async logs(query: LogQuery & TimeoutOptions = {}): Promise<LogEntry[]> {
    return parseLog(
      await this.#app.link.command(`read the log of ${this.id}`, () => logCommand(this.pid, query), query),
    )
  }
}
