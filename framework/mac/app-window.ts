import type { TimeoutOptions } from '../page/page-options.ts'
import { quote } from '../protocol/text-pattern.ts'
import type { Box } from '../tree/node.ts'
import type { AppLink } from './link.ts'
import { screenshot, type AppScreenshot, type AppScreenshotOptions } from './picture.ts'
import type { Result } from './wire.ts'

export interface Placement {
  /** Read back from the window afterwards. */
  frame: Box
  /** Whether the app or the system settled on another frame than the one asked for. */
  clamped: boolean
}

/** One window of an app. `title`, `frame` and `minimized` are as they were when it was listed. */
export class AppWindow {
  readonly title: string
  readonly frame: Box
  readonly minimized: boolean
  readonly #app: AppLink
  readonly #ref: string

  /** @internal */
  constructor(app: AppLink, { ref, title, frame, minimized }: Result<'windows.list'>[number]) {
    this.#app = app
    this.#ref = ref
    this.title = title
    this.frame = frame
    this.minimized = minimized
  }

  get #subject(): string {
    return `window ${quote(this.title)}`
  }

  /** Puts it in front of the app's other windows. The app does not become the frontmost one. */
  async raise(options?: TimeoutOptions): Promise<void> {
    await this.#app.step(`raise ${this.#subject}`, 'windows.raise', { window: this.#ref }, options)
  }

  move(x: number, y: number, options?: TimeoutOptions): Promise<Placement> {
    return this.#app.step(`move ${this.#subject}`, 'windows.place', { window: this.#ref, x, y }, options)
  }

  resize(width: number, height: number, options?: TimeoutOptions): Promise<Placement> {
    return this.#app.step(`resize ${this.#subject}`, 'windows.place', { window: this.#ref, width, height }, options)
  }

  screenshot(options?: AppScreenshotOptions): Promise<AppScreenshot> {
    return screenshot(this.#app, this.#subject, { window: this.#ref }, options)
  }
}
