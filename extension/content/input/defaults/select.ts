/** Keys and clicks on a `<select>`. The drop-down list is a window of the browser's, so it is never opened. */
import { type KeyInput, MODIFIER_BITS } from '../../../../framework/shared/protocol/device-events.ts'
import { fireChange, fireInputAndChange } from '../dispatch/fire.ts'

const TYPE_AHEAD_MS = 1000
const DROP_DOWN_PAGE = 3

let typed = { text: '', at: 0, select: undefined as HTMLSelectElement | undefined }
/** In a list box: where a Shift selection starts and where it ends. */
const ends = new WeakMap<HTMLSelectElement, { anchor: HTMLOptionElement; active: HTMLOptionElement }>()
let pressed: { select: HTMLSelectElement; before: string } | undefined

export function isListBox(select: HTMLSelectElement): boolean {
  return select.multiple || select.size > 1
}

function choices(select: HTMLSelectElement): HTMLOptionElement[] {
  return [...select.options].filter(
    (option) => !option.matches(':disabled') && getComputedStyle(option).display !== 'none',
  )
}

function stateOf(select: HTMLSelectElement): string {
  return [...select.selectedOptions].map(({ index }) => index).join()
}

function choose(select: HTMLSelectElement, active: HTMLOptionElement, modifiers: number): void {
  const isRange = select.multiple && modifiers & MODIFIER_BITS.Shift
  const anchor = isRange ? (ends.get(select)?.anchor ?? select.selectedOptions[0] ?? active) : active
  ends.set(select, { anchor, active })
  if (!select.multiple) select.selectedIndex = active.index
  else if (modifiers & (MODIFIER_BITS.Control | MODIFIER_BITS.Meta)) active.selected = !active.selected
  else {
    for (const option of choices(select)) {
      option.selected = (option.index - anchor.index) * (option.index - active.index) <= 0
    }
  }
}

export async function stepSelect(select: HTMLSelectElement, { key, modifiers }: KeyInput): Promise<boolean> {
  const page = isListBox(select) ? Math.max(1, (select.size || 4) - 1) : DROP_DOWN_PAGE
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    End: Infinity,
    Home: -Infinity,
  }
  const step = (isListBox(select) ? steps : { ...steps, ArrowRight: 1, ArrowLeft: -1 })[key]
  if (step === undefined || (modifiers && !isListBox(select))) return false
  const all = choices(select)
  const active = ends.get(select)?.active
  const chosen = active?.selected ? active.index : select.selectedIndex
  const current = chosen < 0 && step < 0 ? select.length : chosen
  const ahead =
    step > 0 ? all.filter(({ index }) => index > current) : all.filter(({ index }) => index < current).reverse()
  const before = stateOf(select)
  const option = ahead[Math.min(Math.abs(step), ahead.length) - 1]
  if (option) choose(select, option, modifiers & MODIFIER_BITS.Shift)
  if (stateOf(select) !== before) await fireInputAndChange(select)
  return true
}

export async function typeAhead(select: HTMLSelectElement, character: string): Promise<void> {
  const goesOn = typed.select === select && performance.now() - typed.at < TYPE_AHEAD_MS
  typed = { text: (goesOn ? typed.text : '') + character.toLowerCase(), at: performance.now(), select }
  // The same letter again and again cycles through the options that start with it.
  const cycles = /^(.)\1*$/.test(typed.text)
  const prefix = cycles ? typed.text.charAt(0) : typed.text
  const matching = choices(select).filter(({ label }) => label.trim().toLowerCase().startsWith(prefix))
  const from = select.selectedIndex + (cycles ? 1 : 0)
  const before = stateOf(select)
  const option = matching.find(({ index }) => index >= from) ?? matching[0]
  if (option) choose(select, option, 0)
  // Chrome leaves `input` out in a list box.
  if (stateOf(select) !== before) await (isListBox(select) ? fireChange(select) : fireInputAndChange(select))
}

export function pressOption(option: HTMLOptionElement, modifiers: number): void {
  const select = option.closest('select')
  if (!select || select.disabled || option.matches(':disabled')) return
  pressed = { select, before: stateOf(select) }
  choose(select, option, modifiers)
}

export async function releaseOption(): Promise<void> {
  const held = pressed
  pressed = undefined
  if (held && stateOf(held.select) !== held.before) await fireInputAndChange(held.select)
}
