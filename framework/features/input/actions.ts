import { randomUUID } from 'node:crypto'
import { Chain } from '../../core/locators/chain.ts'
import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { TARGET, type Target } from '../../driver/tab/target.ts'
import type { Action } from '../../shared/protocol/actions.ts'
import type { ActionResult } from '../../shared/protocol/commands/frame.ts'
import type { Devices } from './devices.ts'
import { type InputFiles, payloadsOf } from './files.ts'
import { checkedText, clicks, type Gesture, pressing, typing } from './gestures.ts'
import { choicesOf, type SelectValue } from './option-choices.ts'
import type {
  ActionOptions,
  ClickOptions,
  DragOptions,
  HoverOptions,
  KeyOptions,
  PointerOptions,
  StepOptions,
} from './options.ts'
import { Player } from './player.ts'
import { drag, pointAt } from './pointing.ts'
import { togglesOf } from './toggles.ts'

export type { SelectValue }

/** What can be done to an element. Each action is one step, and waits until a person could do it. */
export abstract class Actions<Self> extends Chain<Self> {
  /** @internal */
  abstract get [TARGET](): Target

  click(options: ClickOptions = {}): Promise<void> {
    return this.#click('click', options)
  }

  dblclick(options: Omit<ClickOptions, 'clickCount'> = {}): Promise<void> {
    return this.#click('double-click', { ...options, clickCount: 2 })
  }

  hover(options: HoverOptions = {}): Promise<void> {
    return this[TARGET].step('hover over', () => pointAt(this[TARGET], 'hover over', undefined, options))
  }

  /** Serves both HTML drag and drop and dragging by pointer events. */
  dragTo(target: Actions<Self>, options: DragOptions = {}): Promise<void> {
    return this[TARGET].step('drag', () => drag(this[TARGET], target[TARGET], options))
  }

  setChecked(checked: boolean, options: PointerOptions = {}): Promise<void> {
    const verb = checked ? 'check' : 'uncheck'
    return this[TARGET].step(verb, async () => {
      const [id, toggles] = [randomUUID(), togglesOf(this[TARGET].tab)]
      if (!(await this.#act(verb, { do: 'beforeCheck', checked, id }, options)).unfinished) return
      await this.#click(verb, options)
      if (options.trial) return
      const action: Action = { do: 'afterCheck', checked, id, changedAt: toggles.get(id) }
      await this[TARGET].send(verb, 'element.act', { action }, { timeout: options.timeout, ifNoFrame: {} })
    })
  }

  check(options?: PointerOptions): Promise<void> {
    return this.setChecked(true, options)
  }

  uncheck(options?: PointerOptions): Promise<void> {
    return this.setChecked(false, options)
  }

  /** Replaces the text of a field or an editor in one edit, or sets a date, a colour or a slider. */
  fill(text: string, options: ActionOptions = {}): Promise<void> {
    return this.#fill('fill', text, options)
  }

  clear(options: ActionOptions = {}): Promise<void> {
    return this.#fill('clear', '', options)
  }

  /** Focuses the element and presses a key or a chord: `Enter`, `Shift+Tab`, `ControlOrMeta+a`. */
  press(key: string, options: KeyOptions = {}): Promise<void> {
    return this.#keys(
      `press ${key} in`,
      { do: 'focus', forKeys: true },
      (devices) => pressing(devices, key, options),
      options,
    )
  }

  /** Focuses the element and presses a key for each character. */
  pressSequentially(text: string, options: KeyOptions = {}): Promise<void> {
    return this.#keys(
      'type into',
      { do: 'focus', forKeys: true },
      (devices) => typing(devices, text, options),
      options,
      text,
    )
  }

  /** The older name of `pressSequentially`. */
  type(text: string, options?: KeyOptions): Promise<void> {
    return this.pressSequentially(text, options)
  }

  async focus(options?: TimeoutOptions): Promise<void> {
    await this.#act('focus', { do: 'focus' }, options)
  }

  async blur(options?: TimeoutOptions): Promise<void> {
    await this.#act('blur', { do: 'blur' }, options)
  }

  async selectText(options: Omit<ActionOptions, 'input'> = {}): Promise<void> {
    await this.#act('select the text of', { do: 'selectText', force: options.force }, options)
  }

  async selectOption(
    values: SelectValue | readonly SelectValue[] | null,
    options: Omit<ActionOptions, 'input'> = {},
  ): Promise<string[]> {
    const action: Action = { do: 'select', choices: choicesOf(values), force: options.force }
    return (await this.#act('select an option of', action, options)).values ?? []
  }

  /** An empty list clears the input. */
  setInputFiles(files: InputFiles, options?: StepOptions): Promise<void> {
    const verb = 'set the files of'
    return this[TARGET].step(verb, async () => {
      await this.#act(verb, { do: 'setFiles', files: await payloadsOf(files) }, options)
    })
  }

  /** Drops files or data on the element, as if dragged in from another app. */
  drop(
    { files = [], data = {} }: { files?: InputFiles; data?: Record<string, string> },
    { position, ...options }: TimeoutOptions & Pick<PointerOptions, 'position'> = {},
  ): Promise<void> {
    return this[TARGET].step('drop on', async () => {
      await this.#act('drop on', { do: 'drop', aim: { position }, files: await payloadsOf(files), data }, options)
    })
  }

  /** Dispatches one event, whatever state the element is in. It bubbles, and can be cancelled. */
  async dispatchEvent(type: string, init: object = {}, options?: TimeoutOptions): Promise<void> {
    await this.#act(`dispatch ${type} on`, { do: 'dispatch', type, init }, options)
  }

  async scrollIntoViewIfNeeded(options?: TimeoutOptions): Promise<void> {
    await this.#act('scroll to', { do: 'scrollIntoView' }, options)
  }

  #act(verb: string, action: Action, options?: TimeoutOptions): Promise<ActionResult> {
    const { timeout } = options ?? {}
    return this[TARGET].step(verb, () => this[TARGET].send(verb, 'element.act', { action }, { timeout }))
  }

  #click(verb: string, options: ClickOptions): Promise<void> {
    return this[TARGET].step(verb, () => pointAt(this[TARGET], verb, (devices) => clicks(devices, options), options))
  }

  #fill(verb: string, text: string, options: ActionOptions): Promise<void> {
    const gesture = (devices: Devices): Gesture =>
      checkedText('fill', text) ? [{ type: 'text', text }] : devices.press('Delete')
    return this.#keys(verb, { do: 'fill', text, force: options.force }, gesture, options, text)
  }

  #keys(
    verb: string,
    first: Extract<Action, { do: 'focus' | 'fill' }>,
    gestureOf: (devices: Devices) => Gesture,
    options: KeyOptions,
    text?: string,
  ): Promise<void> {
    const target = this[TARGET]
    const player = Player.of(target.tab)
    const title = `${verb} ${target.description}`
    return target.step(verb, async () => {
      const gesture = gestureOf(player.devices)
      const events = player.inOneCommand(gesture, options)
      await player.prepare(title, options)
      const { secret, unfinished } = await this.#act(verb, { ...first, events }, options)
      if (secret && text) redactor.learn(text)
      if (unfinished) await player.play(title, gesture, options)
    })
  }
}
