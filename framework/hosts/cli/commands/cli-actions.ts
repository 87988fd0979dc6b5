import { redactor } from '../../../core/secrets/redactor.ts'
import { labelIn } from '../../../recorder/redact-event.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { RecordedAction } from '../../../shared/protocol/recording.ts'
import type { LiveRun } from '../command-line/command.ts'
/** The single steps that the acting commands are made of. Each is done, noted for `save`, and described. */
import { perform, type CliAction, type Element } from '../live/acting.ts'
import type { TargetFrame } from '../live/choose-tab.ts'
import { summaryOf, type Done } from './outcome.ts'

export interface Entered {
  text: string
  /** The environment variable that it came from, which makes it a secret. */
  env?: string
}

const YES = /^(?:true|on|yes|1|checked)$/i
const NO = /^(?:false|off|no|0|unchecked|)$/i

export function tickOf(text: string, subject: string): boolean {
  if (YES.test(text) || NO.test(text)) return YES.test(text)
  throw new RidealongError('Usage', `${subject} takes on or off`)
}

export function chordsIn(keys: string[]): string[] {
  return keys.flatMap((text) => (text.trim() ? text.trim().split(/\s+/) : ['Space']))
}

export class CliActions {
  readonly done: Done[] = []

  constructor(
    readonly run: LiveRun,
    readonly place: TargetFrame,
  ) {}

  /** `actions` is what a spec would do to the element, or without one to the page. */
  async do(
    action: string,
    element: Element | undefined,
    actions: RecordedAction[] | (() => RecordedAction[]),
    run: CliAction['run'],
    detail?: string,
  ): Promise<void> {
    const done = { action, locator: element?.source, detail }
    const steps: CliAction['steps'] = () =>
      (Array.isArray(actions) ? actions : actions()).map((it) => ({
        action: it,
        query: element?.query,
        element: element?.key,
      }))
    await perform(this.run.session, this.place, { summary: summaryOf(done), steps, element, run })
    this.done.push(done)
  }

  click(
    element: Element,
    { double, button }: { double?: boolean; button?: 'left' | 'right' | 'middle' } = {},
  ): Promise<void> {
    const verb = double ? 'dblclick' : 'click'
    const action = { do: verb, button: button === 'left' ? undefined : button } as const
    return this.do(verb, element, [action], () => element.locator[verb]({ button }))
  }

  /** `keys` are chords with spaces between them. They go to the element first, and then to whatever has the focus. */
  async press(keys: string[], element?: Element): Promise<void> {
    for (const [index, key] of chordsIn(keys).entries()) {
      const on = index === 0 ? element : undefined
      await this.do(
        'press',
        on,
        [{ do: 'press', key }],
        () => (on?.locator ?? this.place.page.keyboard).press(key),
        key,
      )
    }
  }

  select(element: Element, options: string[]): Promise<void> {
    return this.do('select', element, [{ do: 'select', options }], () => element.locator.selectOption(options))
  }

  /** Gives the element a value, in the way that suits its kind. */
  set(element: Element, entered: Entered): Promise<void> {
    const { text } = entered
    if (element.takes === 'option') return this.select(element, [text])
    if (element.takes !== 'tick')
      return this.do('fill', element, [this.#fill(element, entered)], () => element.locator.fill(text))
    const checked = tickOf(text, element.source)
    return this.do(checked ? 'check' : 'uncheck', element, [{ do: 'check', checked }], () =>
      element.locator.setChecked(checked),
    )
  }

  /** Key by key. It replaces what the element holds, unless told to `append`. */
  type(element: Element | undefined, entered: Entered, append: boolean): Promise<void> {
    const { text } = entered
    const { keyboard } = this.place.page
    const hasText = element?.takes === 'text' && !element.empty
    const end = process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End'
    // Typing has taught the redactor the text by now, if the field that had the focus was a secret one.
    const actions = (): RecordedAction[] => {
      const fill = this.#fill(element, entered)
      if (fill.secret !== undefined) return [fill]
      const first: RecordedAction[] = !hasText ? [] : [append ? { do: 'press', key: end } : { do: 'fill', text: '' }]
      return [...first, { do: 'type', text }]
    }
    if (element?.secret || entered.env) redactor.learn(text)
    return this.do('type', element, actions, async () => {
      if (!element) return keyboard.type(text)
      if (hasText) await (append ? element.locator.press(end) : element.locator.clear())
      return element.locator.pressSequentially(text)
    })
  }

  #fill(element: Element | undefined, { text, env }: Entered): Extract<RecordedAction, { do: 'fill' }> {
    const isSecret = text !== '' && (element?.secret || env !== undefined || redactor.text(text) !== text)
    if (!isSecret) return { do: 'fill', text }
    if (element?.secret || env !== undefined) redactor.learn(text)
    return { do: 'fill', text: '', secret: labelIn(element?.query) ?? 'password' }
  }
}
