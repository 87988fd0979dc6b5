import type { KeyInput } from '../../../../framework/shared/protocol/device-events.ts'
import { fireInputAndChange } from '../dispatch/fire.ts'
import { takePendingChange } from './commit.ts'
import { fireBeforeInput } from './edit.ts'

function stepped(field: HTMLInputElement, isUp: boolean): string {
  const copy = field.cloneNode() as HTMLInputElement
  // `stepUp` refuses "any", whereas the keys then step by one.
  if (copy.step === 'any') {
    const next = Number(((copy.valueAsNumber || 0) + (isUp ? 1 : -1)).toPrecision(15))
    return String(Math.min(Math.max(next, Number(copy.min || -Infinity)), Number(copy.max || Infinity)))
  }
  if (isUp) copy.stepUp()
  else copy.stepDown()
  return copy.value
}

export async function stepNumber(field: HTMLInputElement, { key }: KeyInput): Promise<boolean> {
  if ((key !== 'ArrowUp' && key !== 'ArrowDown') || field.readOnly) return false
  const value = stepped(field, key === 'ArrowUp')
  if (value === field.value) return true
  if (!(await fireBeforeInput(field, { inputType: 'insertText', command: '', data: value }))) return true
  takePendingChange(field)
  field.value = value
  await fireInputAndChange(field)
  return true
}
