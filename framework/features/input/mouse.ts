import type { Tab } from '../../driver/tab/tab.ts'
import type { Devices } from './devices.ts'
import { checkedButton, checkedNumber, clicks, type Gesture, moveTo } from './gestures.ts'
import type { ButtonOptions, DelayOptions, HoverOptions, InputOptions } from './options.ts'
import { Player } from './player.ts'

/** Points are CSS pixels from the top left of the viewport. Nothing is waited for or scrolled to. */
export class Mouse {
  readonly #tab: Tab

  /** @internal */
  constructor(tab: Tab) {
    this.#tab = tab
  }

  /**
   * Moves the pointer to a point. With a button held, that drags.
   * @example
   * await page.mouse.move(300, 200, { steps: 10 })
   */
  move(x: number, y: number, options: InputOptions & Pick<HoverOptions, 'steps'> = {}): Promise<void> {
    return this.#play(`move the mouse to ${x}, ${y}`, (devices) => moveTo(devices, { x, y }, options.steps), options)
  }

  /** Presses a button where the pointer is, and holds it. */
  down({ button, clickCount = 1, ...options }: ButtonOptions = {}): Promise<void> {
    return this.#play('hold the mouse button', (devices) => [devices.down(checkedButton(button), clickCount)], options)
  }

  /** Releases a button. */
  up({ button, clickCount = 1, ...options }: ButtonOptions = {}): Promise<void> {
    return this.#play('release the mouse button', (devices) => [devices.up(checkedButton(button), clickCount)], options)
  }

  /** Moves to a point and clicks whatever is there. */
  click(x: number, y: number, options: ButtonOptions & DelayOptions = {}): Promise<void> {
    const gesture = (devices: Devices): Gesture => [...moveTo(devices, { x, y }), ...clicks(devices, options)]
    return this.#play(`click at ${x}, ${y}`, gesture, options)
  }

  /** Moves to a point and double-clicks whatever is there. */
  dblclick(x: number, y: number, options: Omit<ButtonOptions, 'clickCount'> & DelayOptions = {}): Promise<void> {
    return this.click(x, y, { ...options, clickCount: 2 })
  }

  /** Turns the wheel where the pointer is, by so many pixels to the right and down. */
  wheel(deltaX: number, deltaY: number, options: InputOptions = {}): Promise<void> {
    const gesture = (devices: Devices): Gesture => [
      devices.wheel(checkedNumber('deltaX', deltaX), checkedNumber('deltaY', deltaY)),
    ]
    return this.#play('turn the wheel', gesture, options)
  }

  async #play(title: string, gesture: (devices: Devices) => Gesture, options: InputOptions): Promise<void> {
    const player = Player.of(this.#tab)
    await this.#tab.scope.step(title, () => player.play(title, gesture(player.devices), options))
  }
}
