/**
 * Chrome holds a field to its `minlength` and `maxlength`, and finds a date incomplete, only after a person's edit. So a
 * form would be sent that no person can send. After a synthetic edit the field is made invalid by a custom error, which
 * is shown to the page under Chrome's name for the fault.
 */
import { listen } from '../../shared/lasting-listeners.ts'
import type { PageLink } from '../link.ts'
import { wrapAccessor, wrapMethod } from './wrap.ts'

type Field = HTMLInputElement | HTMLTextAreaElement

const TEXT_TYPES = new Set(['email', 'password', 'search', 'tel', 'text', 'textarea', 'url'])

const FAULTS = ['tooShort', 'tooLong', 'badInput'] as const
type Fault = { name: (typeof FAULTS)[number]; message: string }

const BAD_DATE: Fault = {
  name: 'badInput',
  message: 'Please enter a valid value. The field is incomplete or has an invalid date.',
}

function faultOfLength({ value: { length }, minLength, maxLength }: Field): Fault | undefined {
  const using = `(you are currently using ${length} character${length === 1 ? '' : 's'})`
  if (length > 0 && length < minLength)
    return { name: 'tooShort', message: `Please lengthen this text to ${minLength} characters or more ${using}.` }
  if (maxLength < 0 || length <= maxLength) return undefined
  return { name: 'tooLong', message: `Please shorten this text to ${maxLength} characters or less ${using}.` }
}

export function hookValidity(link: PageLink): void {
  /** The fields that have a fault, with the error that the page itself has set on each. */
  const faulty = new Map<ValidityState, Fault & { field: Field; own: string }>()
  let isHooked = false

  function release(field: Field): void {
    const entry = faulty.get(field.validity)
    if (entry && faulty.delete(field.validity)) field.setCustomValidity(entry.own)
  }

  function hook(): void {
    for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
      wrapMethod<Field, [unknown]>(prototype, 'setCustomValidity', (native, field, [text]) => {
        const entry = faulty.get(field.validity)
        return native(entry ? (entry.own = String(text)) || entry.message : text)
      })
    }
    for (const name of FAULTS)
      wrapAccessor(
        ValidityState.prototype,
        name,
        'get',
        (native, state) => faulty.get(state)?.name === name || native(),
      )
    wrapAccessor(
      ValidityState.prototype,
      'customError',
      'get',
      (native, state) => faulty.get(state)?.own !== '' && native(),
    )
    listen(window, 'reset', ({ target }) => faulty.forEach(({ field }) => field.form === target && release(field)))
  }

  function setFault(field: Field, fault: Fault | undefined): void {
    release(field)
    const { validity } = field
    if (!fault || validity[fault.name]) return
    if (!isHooked) hook()
    isHooked = true
    const own = validity.customError ? field.validationMessage : ''
    field.setCustomValidity(own || fault.message)
    faulty.set(validity, { ...fault, field, own })
  }

  function judge(field: unknown): void {
    const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement
    if (isField && TEXT_TYPES.has(field.type)) setFault(field, faultOfLength(field))
  }

  // Before the page's scripts, since React keeps the setter that it finds.
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
    wrapAccessor<Field, [unknown]>(prototype, 'value', 'set', (native, field, [value]) => {
      native(value)
      if (faulty.size > 0) release(field)
    })
  }
  // The engine edits with `execCommand`, whose event is trusted. The page's listeners may ask at once.
  listen(window, 'input', (event) => event.isTrusted && judge(event.composedPath()[0]))
  link.handle('input.editedInShadow', (_none, field) => judge(field))
  link.handle('input.badDate', (isBad: boolean, field) => setFault(field as Field, isBad ? BAD_DATE : undefined))
}
