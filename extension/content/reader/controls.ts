import { getAriaChecked, getAriaDisabled, getElementAccessibleErrorMessage } from 'ivya/utils'
import type { Control, Field, Identity, Spot } from '../../../framework/shared/protocol/inspections.ts'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { valueOf } from '../aria/aria-tree.ts'
import { isSecretField } from '../dom/element-text.ts'
import { composedParent } from '../dom/shadow-roots.ts'
import { nameOf, roleOf } from '../locators/locator-candidates.ts'
import { locatorFor, type LocatorOptions } from '../locators/locator-for.ts'
import { refOf } from '../locators/refs.ts'
import { clip, shownText } from './shown.ts'

const TICKED = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'])
const FIELD_ROLES = new Set([
  'textbox',
  'searchbox',
  'combobox',
  'listbox',
  'slider',
  'spinbutton',
  'checkbox',
  'radio',
  'switch',
])
const CONTROL_ROLES = new Set([...FIELD_ROLES, ...TICKED, 'button', 'link', 'menuitem', 'option', 'tab', 'treeitem'])
const BUTTON_INPUT = 'input:is([type=button], [type=submit], [type=reset], [type=image])'
const EDITOR = '[contenteditable]:not([contenteditable=false])'
const MAX_OPTIONS = 50

function hasPointer(element: Element | null): boolean {
  return element !== null && getComputedStyle(element).cursor === 'pointer'
}

/** The role to show for an element that has none, if a person can nonetheless act on it. */
export function roleIfActionable(element: Element): string | undefined {
  if (element === document.body) return undefined
  if (element instanceof HTMLCanvasElement) return 'canvas'
  if (element.matches(`${EDITOR}, input, summary, [onclick], [draggable=true], [tabindex]:not([tabindex^="-"])`))
    return 'generic'
  // The cursor is inherited, so only the outermost that has it is the control.
  return hasPointer(element) && !hasPointer(composedParent(element)) ? 'generic' : undefined
}

export function isControl(element: Element): boolean {
  const role = roleOf(element)
  if (element.matches('select option, label:has(input), label[for]')) return false
  return role ? CONTROL_ROLES.has(role) : roleIfActionable(element) !== undefined
}

export function isField(element: Element): boolean {
  if (element.matches(BUTTON_INPUT)) return false
  return element.matches(`input, textarea, select, ${EDITOR}`) || FIELD_ROLES.has(roleOf(element) ?? '')
}

export function isTicked(element: Element): boolean | undefined {
  return TICKED.has(roleOf(element) ?? '') ? getAriaChecked(element) === true : undefined
}

/** What a person would call it. */
export function labelOf(element: Element): string {
  return nameOf(element) || (isField(element) ? '' : shownText(element))
}

/** Masked if the field is secret. */
export function shownValue(element: Element): string | undefined {
  if (!(element instanceof HTMLSelectElement)) return valueOf(element)
  return [...element.selectedOptions].map((option) => option.label).join(', ')
}

export function describeControl(element: Element): Control {
  return {
    role: roleOf(element) ?? 'generic',
    name: clip(labelOf(element)),
    type: element instanceof HTMLInputElement ? element.type : undefined,
    href: element instanceof HTMLAnchorElement ? element.href || undefined : undefined,
    value: clip(shownValue(element) ?? (element.matches(EDITOR) ? shownText(element) : ''), 200) || undefined,
    checked: isTicked(element),
    disabled: getAriaDisabled(element) || undefined,
  }
}

function errorOf(element: Element): string | undefined {
  const { validationMessage } = element as HTMLInputElement
  if (element.ariaInvalid !== 'true') return element.matches(':user-invalid') ? validationMessage : undefined
  const described = element.ariaDescribedByElements?.map(shownText).join(' ')
  return normalizeSpace(getElementAccessibleErrorMessage(element) || described || validationMessage || 'invalid')
}

export function describeField(element: Element): Field {
  const options = element instanceof HTMLSelectElement ? [...element.options] : undefined
  return {
    ...describeControl(element),
    field: element.getAttribute('name') ?? undefined,
    placeholder: element.getAttribute('placeholder') ?? undefined,
    required: element.matches('[required], [aria-required=true]') || undefined,
    options: options?.slice(0, MAX_OPTIONS).map((option) => option.label),
    error: errorOf(element),
  }
}

export function spotOf(element: Element, options: LocatorOptions): Spot {
  return { key: refOf(element), query: locatorFor(element, options) }
}

export function formOf(element: Element): Element | null {
  const { form } = element as HTMLInputElement
  return form instanceof HTMLFormElement ? form : element.closest('form, [role=form]')
}

/** The button that Enter would press. */
export function submitOf(form: Element): Element | undefined {
  const buttons = (form.getRootNode() as ParentNode).querySelectorAll<HTMLButtonElement>('button, input')
  return [...buttons].find((button) => /^(?:submit|image)$/.test(button.type) && formOf(button) === form)
}

function takenBy(element: Element): Identity['takes'] {
  if (element instanceof HTMLSelectElement) return 'option'
  if (isTicked(element) !== undefined) return 'tick'
  if (element.matches(`${BUTTON_INPUT}, input[type=file]`)) return 'nothing'
  return element.matches('input, textarea') || (element as HTMLElement).isContentEditable ? 'text' : 'nothing'
}

export function identify(element: Element, options: LocatorOptions): Identity {
  const control = (element instanceof HTMLLabelElement && element.control) || element
  const form = formOf(control)
  const submit = form && submitOf(form)
  return {
    ...spotOf(element, options),
    role: roleOf(element) ?? 'generic',
    name: clip(labelOf(element)),
    takes: takenBy(control),
    secret: isSecretField(control),
    empty: !(valueOf(control) ?? shownText(control)),
    checked: isTicked(control),
    inForm: form instanceof HTMLFormElement,
    submit: submit ? refOf(submit) : undefined,
  }
}
