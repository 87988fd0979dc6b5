import { redactor } from '../../core/secrets/redactor.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import type { Devices } from './devices.ts'
import { checkedText, type Gesture, pressing, typing } from './gestures.ts'
import type { DelayOptions, InputOptions } from './options.ts'
import { Player } from './player.ts'

/** Keys go to whatever has focus, in any frame. */
export class Keyboard {
  readonly #tab: Tab

  /** @internal */
  constructor(tab: Tab) {
    this.#tab = tab
  }

  /** Presses a key and holds it. A modifier then applies to the keys and clicks that follow. */
  down(key: string, options: InputOptions = {}): Promise<void> {
    return this.#play(`hold ${key}`, (devices) => [devices.keyDown(key)], options)
  }

  /** Releases a key. */
  up(key: string, options: InputOptions = {}): Promise<void> {
    return this.#play(`release ${key}`, (devices) => [devices.keyUp(key)], options)
  }

  /**
   * Presses and releases a key or a chord: `Enter`, `a`, `Shift+Tab`, `ControlOrMeta+a`.
   * @example
   * await page.keyboard.press('Escape')
   */
  press(key: string, options: DelayOptions = {}): Promise<void> {
    return this.#play(`press ${key}`, (devices) => pressing(devices, key, options), options)
  }

  /** Presses a key for each character. One that a US keyboard lacks is inserted with no key events. */
  type(text: string, options: DelayOptions = {}): Promise<void> {
    return this.#play('type', (devices) => typing(devices, text, options), options, text)
  }

  /** Enters the text at once, with no key events. */
  insertText(text: string, options: InputOptions = {}): Promise<void> {
    return this.#play('insert text', () => [{ type: 'text', text: checkedText('insertText', text) }], options, text)
  }

  #play(title: string, gesture: (devices: Devices) => Gesture, options: InputOptions, text?: string): Promise<void> {
    const player = Player.of(this.#tab)
    return this.#tab.scope.step(title, async () => {
      const { secret } = await player.play(title, gesture(player.devices), options)
      if (secret && text) redactor.learn(text)
    })
  }
}
