import { RidealongError } from '../../shared/errors.ts'
import {
  BUTTON_BITS,
  type DeviceEvent,
  type KeyInput,
  MODIFIER_BITS,
  type MouseButton,
} from '../../shared/protocol/device-events.ts'
import { commandFor } from './key-bindings.ts'
import { type Key, KEY_LAYOUT } from './key-layout.ts'

/** `Control++` is Control and the plus key. */
function splitChord(chord: string): string[] {
  return chord.split(/(?<=[^+]|^\+|\+\+)\+/)
}

/** One page's mouse and keyboard: what is held and where the pointer is. Each method gives the events that it causes. */
export class Devices {
  position = { x: 0, y: 0 }
  #buttons = 0
  readonly #held = new Map<string, Key>()
  readonly #isMac: boolean

  constructor(isMac: boolean) {
    this.#isMac = isMac
  }

  keyDown(name: string): DeviceEvent {
    const key = this.#find(name)
    const repeat = this.#held.has(key.code)
    this.#held.set(key.code, key)
    const command = commandFor(key.code, this.#modifiers, this.#isMac)
    return { ...this.#keyEvent('keydown', key), repeat, ...(command && { command }) }
  }

  keyUp(name: string): DeviceEvent {
    const key = this.#find(name)
    this.#held.delete(key.code)
    return this.#keyEvent('keyup', key)
  }

  press(chord: string): DeviceEvent[] {
    const names = splitChord(chord)
    // A bad name must be refused before any key is left held.
    for (const name of names) this.#find(name)
    return [...names.map((name) => this.keyDown(name)), ...names.toReversed().map((name) => this.keyUp(name))]
  }

  /** A character that the keyboard lacks arrives as text. */
  type(character: string): DeviceEvent[] {
    if (!KEY_LAYOUT.has(character)) return [{ type: 'text', text: character }]
    return [this.keyDown(character), this.keyUp(character)]
  }

  /** Holds just these modifiers for as long as `gesture` takes. Without a list, those that are held stay so. */
  holding<T>(modifiers: readonly string[] | undefined, gesture: () => T[]): (T | DeviceEvent)[] {
    const wanted = modifiers?.map((name) => this.#find(name))
    const held = [...this.#held.values()].filter(({ key }) => key in MODIFIER_BITS)
    const lacking = (keys: Key[], others: Key[]): string[] =>
      keys.filter(({ key }) => others.every((other) => other.key !== key)).map(({ code }) => code)
    const [missing, surplus] = wanted ? [lacking(wanted, held), lacking(held, wanted)] : [[], []]
    const change = (ups: string[], downs: string[]): DeviceEvent[] => [
      ...ups.map((code) => this.keyUp(code)),
      ...downs.map((code) => this.keyDown(code)),
    ]
    const downs = change(surplus, missing)
    const release = (): DeviceEvent[] => change(missing.toReversed(), surplus)
    try {
      return [...downs, ...gesture(), ...release()]
    } catch (error) {
      release()
      throw error
    }
  }

  move(x: number, y: number): DeviceEvent {
    this.position = { x, y }
    return { type: 'move', ...this.#pointer }
  }

  down(button: MouseButton, clickCount: number): DeviceEvent {
    this.#buttons |= BUTTON_BITS[button]
    return { type: 'down', ...this.#pointer, button, clickCount }
  }

  up(button: MouseButton, clickCount: number): DeviceEvent {
    this.#buttons &= ~BUTTON_BITS[button]
    return { type: 'up', ...this.#pointer, button, clickCount }
  }

  wheel(deltaX: number, deltaY: number): DeviceEvent {
    return { type: 'wheel', ...this.#pointer, deltaX, deltaY }
  }

  get isButtonHeld(): boolean {
    return this.#buttons !== 0
  }

  get #pointer(): { x: number; y: number; buttons: number; modifiers: number } {
    return { ...this.position, buttons: this.#buttons, modifiers: this.#modifiers }
  }

  get #modifiers(): number {
    const held = new Set([...this.#held.values()].map(({ key }) => key))
    return Object.entries(MODIFIER_BITS).reduce((bits, [name, bit]) => (held.has(name) ? bits | bit : bits), 0)
  }

  #keyEvent(type: KeyInput['type'], { key, code, keyCode, location, text }: Key): KeyInput {
    const modifiers = this.#modifiers
    const isShortcut = (modifiers & ~MODIFIER_BITS.Shift) !== 0
    return { type, key, code, keyCode, location, text: isShortcut ? '' : text, repeat: false, modifiers }
  }

  #find(name: string): Key {
    const key = KEY_LAYOUT.get(name === 'ControlOrMeta' ? (this.#isMac ? 'Meta' : 'Control') : name)
    if (key) return this.#modifiers & MODIFIER_BITS.Shift ? (key.shifted ?? key) : key
    const meant = [...KEY_LAYOUT.keys()].find((known) => known.toLowerCase() === String(name).toLowerCase())
    throw new RidealongError(
      'InvalidArgument',
      `unknown key ${JSON.stringify(name)}`,
      meant
        ? `Did you mean "${meant}"?`
        : 'Keys have names such as "Enter", "ArrowLeft", "a" or "Control+a". To enter text, use fill() or pressSequentially().',
    )
  }
}
