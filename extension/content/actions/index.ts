import type { Action, OptionChoice } from '../../../framework/protocol/actions.ts'
import type { Acted } from '../../../framework/protocol/commands/frame.ts'
import { normalizeSpace } from '../../../framework/protocol/text-pattern.ts'
import { checkedOf, controlOf, wrongElement } from '../element-state.ts'
import { isSecretField } from '../element-text.ts'
import * as input from '../input/index.ts'
import { findOne, NotYet, waitForOne, withOne } from '../locate.ts'
import type { ContentStep } from '../step.ts'
import { waitFor } from '../wait.ts'
import { startsNavigation } from './navigation-watch.ts'
import { aimAt, lacksState } from './readiness.ts'

type ActionOf<Name> = Extract<Action, { do: Name }>

/** The point of no return: whatever happens to the document from here on, the action is not done again. */
async function perform(step: ContentStep, acted: Acted, act: () => Promise<void>): Promise<Acted> {
  step.commit({ ...acted, navigating: true })
  return { ...acted, navigating: await startsNavigation(act) }
}

async function click(action: ActionOf<'click'>, step: ContentStep): Promise<Acted> {
  const point = await withOne(step, (element) => aimAt(element, action.aim))
  return perform(step, {}, () => input.click(point, action))
}

async function setChecked({ aim, checked }: ActionOf<'check'>, step: ContentStep): Promise<Acted> {
  const target = await withOne(step, async (element) => {
    if (checkedOf(element) === checked) return undefined
    if (!checked && controlOf(element).matches('[type=radio], [role=radio]')) {
      throw step.failure('WrongElement', 'A radio button is unchecked by checking another in its group.')
    }
    const point = await aimAt(element, aim)
    return point instanceof NotYet ? point : { element, point }
  })
  if (!target) return {}
  const acted = await perform(step, {}, () => input.click(target.point, {}))
  if (acted.navigating) return acted
  // The click may have redrawn the element, or removed it as a filtered list does.
  const changed = await waitFor(step, () => {
    const element = target.element.isConnected ? target.element : findOne(step)
    return !element || checkedOf(element) === checked || checkedOf(target.element) === checked || undefined
  })
  if (changed) return acted
  throw step.timedOut('ElementNotReady', `It was clicked once, and is still ${checked ? 'unchecked' : 'checked'}.`)
}

async function fill({ text, force }: ActionOf<'fill'>, step: ContentStep): Promise<Acted> {
  const field = await withOne(step, (element) => {
    return (force ? undefined : lacksState(element, ['visible', 'editable'])) ?? controlOf(element)
  })
  return perform(step, { secret: isSecretField(field) }, () => input.fill(field, text))
}

async function press({ chord }: ActionOf<'press'>, step: ContentStep): Promise<Acted> {
  const element = await waitForOne(step)
  return perform(step, {}, () => {
    input.focus(element)
    return input.press(chord)
  })
}

function isChosen(option: HTMLOptionElement, { valueOrLabel, value, label, index }: OptionChoice): boolean {
  const hasLabel = (text: string): boolean => normalizeSpace(option.label) === normalizeSpace(text)
  if (valueOrLabel !== undefined) return option.value === valueOrLabel || hasLabel(valueOrLabel)
  return (
    (value ?? option.value) === option.value &&
    (index ?? option.index) === option.index &&
    hasLabel(label ?? option.label)
  )
}

async function select({ choices, force }: ActionOf<'select'>, step: ContentStep): Promise<Acted> {
  const { list, options } = await withOne(step, (element) => {
    const list = controlOf(element)
    if (!(list instanceof HTMLSelectElement)) throw wrongElement(list, 'a <select>')
    const lacking = force ? undefined : lacksState(list, ['visible', 'enabled'])
    if (lacking) return lacking
    const offered = [...list.options].filter((option) => !option.matches(':disabled'))
    const options = choices.flatMap((choice) => offered.find((option) => isChosen(option, choice)) ?? [])
    if (options.length === choices.length) return { list, options: list.multiple ? options : options.slice(0, 1) }
    const labels = offered.slice(0, 20).map((option) => JSON.stringify(option.label))
    return new NotYet(
      'ElementNotFound',
      () => `It has no such option, or that is disabled. It offers ${labels.join(', ')}.`,
    )
  })
  return perform(step, { values: options.map((option) => option.value) }, () => input.selectOptions(list, options))
}

export function act(action: Action, step: ContentStep): Promise<Acted> {
  switch (action.do) {
    case 'click':
      return click(action, step)
    case 'check':
      return setChecked(action, step)
    case 'fill':
      return fill(action, step)
    case 'press':
      return press(action, step)
    case 'select':
      return select(action, step)
  }
}
