/**
 * Chrome holds a field to its `minlength` only after a person's edit, so a form would be sent that no person can send.
 * After a synthetic edit the field is made invalid by a custom error, which is shown to the page as `tooShort`.
 */
import { listen } from '../../shared/lasting-listeners.ts'
import { wrapAccessor, wrapMethod } from './wrap.ts'

type Field = HTMLInputElement | HTMLTextAreaElement

const TEXT_TYPES = new Set(['email', 'password', 'search', 'tel', 'text', 'textarea', 'url'])

export function hookMinLength(): void {
  /** The fields that are too short, with the error that the page itself has set on each. */
  const short = new Map<ValidityState, { field: Field; own: string; message: string }>()
  let isHooked = false

  function release(field: Field): void {
    const entry = short.get(field.validity)
    if (entry && short.delete(field.validity)) field.setCustomValidity(entry.own)
  }

  function hook(): void {
    for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
      wrapMethod<Field, [unknown]>(prototype, 'setCustomValidity', (native, field, [text]) => {
        const entry = short.get(field.validity)
        return native(entry ? (entry.own = String(text)) || entry.message : text)
      })
    }
    wrapAccessor(ValidityState.prototype, 'tooShort', 'get', (native, state) => short.has(state) || native())
    wrapAccessor(
      ValidityState.prototype,
      'customError',
      'get',
      (native, state) => short.get(state)?.own !== '' && native(),
    )
    listen(window, 'reset', ({ target }) => short.forEach(({ field }) => field.form === target && release(field)))
  }

  function judge(field: Field): void {
    release(field)
    const { value, minLength, type, validity } = field
    if (!TEXT_TYPES.has(type) || !value || value.length >= minLength || validity.tooShort) return
    if (!isHooked) hook()
    isHooked = true
    const own = validity.customError ? field.validationMessage : ''
    const using = `${value.length} character${value.length === 1 ? '' : 's'}`
    const message = `Please lengthen this text to ${minLength} characters or more (you are currently using ${using}).`
    field.setCustomValidity(own || message)
    short.set(validity, { field, own, message })
  }

  // Before the page's scripts, since React keeps the setter that it finds.
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
    wrapAccessor<Field, [unknown]>(prototype, 'value', 'set', (native, field, [value]) => {
      native(value)
      if (short.size > 0) release(field)
    })
  }
  // The engine edits with `execCommand`, whose event is trusted. The page's listeners may ask at once.
  listen(window, 'input', (event) => {
    const [field] = event.composedPath()
    if (event.isTrusted && (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) judge(field)
  })
}
