import type { ActionOf, OptionChoice } from '../../../framework/shared/protocol/actions.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import type { ContentStep } from '../commands/step.ts'
import { controlOf, wrongElement } from '../dom/element-state.ts'
import { fireInputAndChange } from '../input/dispatch/fire.ts'
import { NotYet, withOne } from '../locators/locate.ts'
import { elementOf } from '../locators/refs.ts'
import { perform } from './perform.ts'
import { lacksState } from './readiness.ts'

function isChosen(option: HTMLOptionElement, { valueOrLabel, value, label, index, ref }: OptionChoice): boolean {
  if (ref !== undefined) return option === elementOf(ref)
  const hasLabel = (text: string): boolean => normalizeSpace(option.label) === normalizeSpace(text)
  if (valueOrLabel !== undefined) return option.value === valueOrLabel || hasLabel(valueOrLabel)
  return (
    (value ?? option.value) === option.value &&
    (index ?? option.index) === option.index &&
    hasLabel(label ?? option.label)
  )
}

export async function select({ choices, force }: ActionOf<'select'>, step: ContentStep): Promise<ActionResult> {
  const { list, options } = await withOne(step, (element) => {
    const list = controlOf(element)
    if (!(list instanceof HTMLSelectElement)) throw wrongElement(list, 'a <select>')
    const lacking = force ? undefined : lacksState(list, ['visible', 'enabled'])
    if (lacking) return lacking
    const offered = [...list.options].filter((option) => !option.matches(':disabled'))
    const options = choices.flatMap((choice) => offered.find((option) => isChosen(option, choice)) ?? [])
    const first = list.multiple ? undefined : offered.find((option) => options.includes(option))
    if (first || options.length === choices.length) return { list, options: first ? [first] : options }
    const labels = offered.slice(0, 20).map((option) => JSON.stringify(option.label))
    return new NotYet(
      'ElementNotFound',
      () => `It has no such option, or that is disabled. It offers ${labels.join(', ')}.`,
    )
  })
  return perform(step, { values: options.map((option) => option.value) }, () => {
    list.selectedIndex = -1
    for (const option of options) option.selected = true
    return fireInputAndChange(list)
  })
}
