import type { TimeoutOptions } from '../page/page-options.ts'
import type { Point } from '../tree/node.ts'
import type { AppLink } from './link.ts'
import type { Button, PointerStep } from './wire.ts'

export interface KeyOptions extends TimeoutOptions {
  /** Fail with `NotFrontmost` rather than send keys to an app in the background, which may drop them. */
  requireFrontmost?: boolean
}

export interface ButtonOptions extends TimeoutOptions {
  button?: Button
  clickCount?: number
  modifiers?: ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
}

/** Keys for whatever has the focus within the app. */
export class AppKeyboard {
  readonly #app: AppLink

  /** @internal */
  constructor(app: AppLink) {
    this.#app = app
  }

  /** One key or chord: `Enter`, `ControlOrMeta+s`. */
  async press(chord: string, options: KeyOptions = {}): Promise<void> {
    const { requireFrontmost = this.#app.requireFrontmost } = options
    await this.#app.step(`press ${chord} in ${this.#app.id}`, 'keys', { chord, requireFrontmost }, options)
  }

  async type(text: string, options: KeyOptions = {}): Promise<void> {
    const { requireFrontmost = this.#app.requireFrontmost } = options
    await this.#app.step(`type into ${this.#app.id}`, 'keys', { text, requireFrontmost }, options)
  }
}

/** The pointer, in desktop points. It reaches this app's windows only. */
export class AppMouse {
  readonly #app: AppLink
  #at: Point | undefined

  /** @internal */
  constructor(app: AppLink) {
    this.#app = app
  }

  move(x: number, y: number, { steps = 1, ...options }: TimeoutOptions & { steps?: number } = {}): Promise<void> {
    const from = this.#at ?? { x, y }
    const path = Array.from({ length: Math.max(1, steps) }, (_, index): PointerStep => {
      const part = (index + 1) / Math.max(1, steps)
      return { do: 'move', to: { x: from.x + (x - from.x) * part, y: from.y + (y - from.y) * part } }
    })
    this.#at = { x, y }
    return this.#play(`move the mouse to ${x}, ${y}`, path, options)
  }

  down({ button, clickCount: count, modifiers, ...options }: ButtonOptions = {}): Promise<void> {
    return this.#play('press the mouse button', [{ do: 'down', button, count, modifiers }], options)
  }

  up({ button, clickCount: count, modifiers, ...options }: ButtonOptions = {}): Promise<void> {
    return this.#play('release the mouse button', [{ do: 'up', button, count, modifiers }], options)
  }

  click(x: number, y: number, { button, clickCount = 1, modifiers, ...options }: ButtonOptions = {}): Promise<void> {
    const presses = Array.from({ length: clickCount }, (_, index): PointerStep[] => [
      { do: 'down', button, count: index + 1, modifiers },
      { do: 'up', button, count: index + 1, modifiers },
    ])
    this.#at = { x, y }
    return this.#play(`click at ${x}, ${y}`, [{ do: 'move', to: { x, y } }, ...presses.flat()], options)
  }

  dblclick(x: number, y: number, options?: Omit<ButtonOptions, 'clickCount'>): Promise<void> {
    return this.click(x, y, { ...options, clickCount: 2 })
  }

  wheel(deltaX: number, deltaY: number, options?: TimeoutOptions): Promise<void> {
    return this.#play('turn the wheel', [{ do: 'wheel', by: { x: deltaX, y: deltaY } }], options)
  }

  async #play(what: string, steps: PointerStep[], options?: TimeoutOptions): Promise<void> {
    await this.#app.step(`${what} in ${this.#app.id}`, 'pointer', { steps }, options)
  }
}
