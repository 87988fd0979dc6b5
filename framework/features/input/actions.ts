import { randomUUID } from 'node:crypto'
import { Chain } from '../../core/locators/chain.ts'
import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { TARGET, targetOf, type Target } from '../../driver/tab/target.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Action } from '../../shared/protocol/actions.ts'
import type { ActionResult } from '../../shared/protocol/commands/frame.ts'
import type { Devices } from './devices.ts'
import { type InputFiles, payloadsOf } from './files.ts'
import { checkedText, clicks, type Gesture, pressing, typing } from './gestures.ts'
import { checkActionOptions } from './option-checks.ts'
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

  /**
   * Waits until the element is visible, steady, enabled and uncovered, scrolls to it, and clicks its middle.
   * @example
   * await page.getByRole('button', { name: 'Order' }).click()
   * await row.click({ button: 'right', modifiers: ['Shift'] })
   */
  click(options: ClickOptions = {}): Promise<void> {
    return this.#click('click', options)
  }

  /** Double-clicks the element, after the same waits as `click`. */
  dblclick(options: Omit<ClickOptions, 'clickCount'> = {}): Promise<void> {
    return this.#click('double-click', { ...options, clickCount: 2 })
  }

  /** Moves the pointer over the element, once that is visible, steady and uncovered. */
  hover(options: HoverOptions = {}): Promise<void> {
    return this.#step('hover over', options, () => pointAt(this[TARGET], 'hover over', undefined, options))
  }

  /**
   * Drags the element to another. It serves both HTML drag and drop and dragging by pointer events.
   * @example
   * await page.getByText('Green tea').dragTo(page.getByRole('list', { name: 'Cart' }))
   */
  dragTo(target: Actions<Self>, options: DragOptions = {}): Promise<void> {
    return this.#step('drag', options, () => {
      const destination = targetOf(target)
      if (destination) return drag(this[TARGET], destination, options)
      throw new RidealongError('InvalidArgument', 'dragTo() takes a locator')
    })
  }

  /** Clicks a checkbox or a radio button unless it is as wanted already, and fails if it then is not. */
  setChecked(checked: boolean, options: PointerOptions = {}): Promise<void> {
    const verb = checked ? 'check' : 'uncheck'
    return this.#step(verb, options, async () => {
      if (typeof checked !== 'boolean') throw new RidealongError('InvalidArgument', 'setChecked() takes true or false')
      const [id, toggles] = [randomUUID(), togglesOf(this[TARGET].tab)]
      if (!(await this.#act(verb, { do: 'beforeCheck', checked, id }, options)).unfinished) return
      await this.#click(verb, options)
      if (options.trial) return
      const action: Action = { do: 'afterCheck', checked, id, changedAt: toggles.get(id) }
      await this[TARGET].send(verb, 'element.act', { action }, { timeout: options.timeout, ifNoFrame: {} })
    })
  }

  /**
   * Checks a checkbox or a radio button. It does nothing to one that is checked.
   * @example
   * await page.getByLabel('Gift wrap').check()
   */
  check(options?: PointerOptions): Promise<void> {
    return this.setChecked(true, options)
  }

  /** Unchecks a checkbox. It does nothing to one that is not checked. */
  uncheck(options?: PointerOptions): Promise<void> {
    return this.setChecked(false, options)
  }

  /**
   * Replaces the text of a field or an editor in one edit, or sets a date, a colour or a slider.
   * @example
   * await page.getByLabel('Email').fill('ada@example.com')
   */
  fill(text: string, options: ActionOptions = {}): Promise<void> {
    return this.#fill('fill', text, options)
  }

  /** Empties a field or an editor. */
  clear(options: ActionOptions = {}): Promise<void> {
    return this.#fill('clear', '', options)
  }

  /**
   * Focuses the element and presses a key or a chord: `Enter`, `Shift+Tab`, `ControlOrMeta+a`.
   * @example
   * await page.getByRole('searchbox').press('Enter')
   */
  press(key: string, options: KeyOptions = {}): Promise<void> {
    return this.#keys(
      `press ${key} in`,
      { do: 'focus', forKeys: true },
      (devices) => pressing(devices, key, options),
      options,
    )
  }

  /** Focuses the element and presses a key for each character. Use `fill` unless the page reacts to each key. */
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

  /** Gives the element the keyboard's focus. */
  async focus(options?: TimeoutOptions): Promise<void> {
    await this.#act('focus', { do: 'focus' }, options)
  }

  /** Takes the focus from the element. */
  async blur(options?: TimeoutOptions): Promise<void> {
    await this.#act('blur', { do: 'blur' }, options)
  }

  /** Focuses the element and selects all of its text. */
  async selectText(options: Omit<ActionOptions, 'input'> = {}): Promise<void> {
    await this.#act('select the text of', { do: 'selectText', force: options.force }, options)
  }

  /**
   * Chooses options of a `<select>`, once they are there, and gives the chosen values. A string is a value or a label.
   * @example
   * await page.getByLabel('Size').selectOption('Large')
   */
  async selectOption(
    values: SelectValue | readonly SelectValue[] | null,
    options: Omit<ActionOptions, 'input'> = {},
  ): Promise<string[]> {
    const action: Action = { do: 'select', choices: choicesOf(values), force: options.force }
    return (await this.#act('select an option of', action, options)).values ?? []
  }

  /**
   * Gives a file input its files: by their paths, or as `{ name, mimeType, buffer }`. An empty list clears it.
   * @example
   * await page.getByLabel('Photo').setInputFiles('fixtures/cat.png')
   */
  setInputFiles(files: InputFiles, options?: StepOptions): Promise<void> {
    const verb = 'set the files of'
    return this[TARGET].step(verb, async () => {
      await this.#act(verb, { do: 'setFiles', files: await payloadsOf(files) }, options)
    })
  }

  /** Drops files or data on the element, as if dragged in from another app. */
  drop(
    {
      files = [],
      data = {},
    }: {
      /** The files to drop. By default none. */
      files?: InputFiles
      /** The data to drop, by its type, such as `text/plain`. By default none. */
      data?: Record<string, string>
    },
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

  /** Scrolls to the element, unless all of it is in view. */
  async scrollIntoViewIfNeeded(options?: TimeoutOptions): Promise<void> {
    await this.#act('scroll to', { do: 'scrollIntoView' }, options)
  }

  #act(verb: string, action: Action, options?: TimeoutOptions): Promise<ActionResult> {
    return this.#step(verb, options, () => this[TARGET].send(verb, 'element.act', { action }, options))
  }

  #step<T>(verb: string, options: TimeoutOptions | undefined, body: () => Promise<T>): Promise<T> {
    return this[TARGET].step(verb, () => {
      checkActionOptions(options)
      return body()
    })
  }

  #click(verb: string, options: ClickOptions): Promise<void> {
    return this.#step(verb, options, () => pointAt(this[TARGET], verb, (devices) => clicks(devices, options), options))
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
    return this.#step(verb, options, async () => {
      const gesture = gestureOf(player.devices)
      const events = player.inOneCommand(gesture, options)
      await player.prepare(title, options)
      const { secret, unfinished } = await this.#act(verb, { ...first, events }, options)
      if (secret && text) redactor.learn(text)
      if (unfinished) await player.play(title, gesture, options)
    })
  }
}
