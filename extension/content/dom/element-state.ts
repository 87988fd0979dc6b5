import {
  getAriaChecked,
  getAriaCheckedRoles,
  getAriaDisabled,
  getAriaRole,
  getElementAccessibleDescription,
  getElementAccessibleErrorMessage,
  getElementAccessibleName,
  isElementVisible,
} from 'ivya/utils'
import { RidealongError } from '../../../framework/shared/errors.ts'
import type { ElementState, TextField } from '../../../framework/shared/protocol/conditions.ts'
import { withoutMarks } from '../../shared/state-marks.ts'
import { describeElement } from '../locators/explain.ts'
import { textOf } from './element-text.ts'

const READONLY_ROLES =
  'checkbox combobox grid gridcell listbox radiogroup slider spinbutton textbox columnheader rowheader searchbox switch treegrid'
const CONTROLS = 'a, input, textarea, button, select, [role=link], [role=button], [role=checkbox], [role=radio]'

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement

export function isField(element: Element): element is Field {
  return element.matches('input, textarea, select')
}

function isContentEditable(element: Element): boolean {
  return element instanceof HTMLElement && element.isContentEditable
}

/** A label, or anything in one, stands for its control. */
export function controlOf(element: Element): Element {
  if (element.matches(CONTROLS) || isContentEditable(element)) return element
  return element.closest('label')?.control ?? element
}

export function wrongElement(element: Element, wanted: string): RidealongError {
  return new RidealongError(
    'WrongElement',
    `${describeElement(element)} is not ${wanted}`,
    'Point the locator at one that is.',
  )
}

/** A native box can be checked and indeterminate at once. */
function isInCheckedState(element: Element, state: true | 'mixed'): boolean {
  const control = controlOf(element)
  if (control instanceof HTMLInputElement && (control.type === 'checkbox' || control.type === 'radio')) {
    return state === 'mixed' ? control.indeterminate : control.checked
  }
  if (getAriaCheckedRoles().includes(getAriaRole(control) ?? '')) return getAriaChecked(control) === state
  throw wrongElement(control, 'a checkbox, a radio button or a switch')
}

function isEnabled(element: Element): boolean {
  const control = controlOf(isField(element) ? element : (element.closest('button, [role=button]') ?? element))
  return !control.matches(':disabled') && !getAriaDisabled(control)
}

function isWritable(element: Element): boolean {
  if (isField(element)) return !element.hasAttribute('readonly')
  if (READONLY_ROLES.split(' ').includes(getAriaRole(element) ?? '')) return element.ariaReadOnly !== 'true'
  if (isContentEditable(element)) return true
  throw wrongElement(element, 'an input, a textarea, a select or editable content')
}

export function hasState(element: Element, state: ElementState): boolean {
  switch (state) {
    case 'attached':
      return true
    case 'visible':
      return isElementVisible(element)
    case 'enabled':
      return isEnabled(element)
    case 'editable':
      return isWritable(controlOf(element)) && isEnabled(element)
    case 'checked':
      return isInCheckedState(element, true)
    case 'indeterminate':
      return isInCheckedState(element, 'mixed')
    case 'focused':
      return (element.getRootNode() as Document | ShadowRoot).activeElement === element
    case 'empty':
      return element.matches('input, textarea') ? (element as Field).value === '' : textOf(element).trim() === ''
  }
}

export function fieldOf(element: Element, field: TextField | 'textContent' | 'innerHTML'): string {
  switch (field) {
    case 'text':
      // A test may well ask for the text of a script, although no parent's text holds it.
      return element.matches('script, style') ? element.textContent : textOf(element)
    case 'innerText':
      return element instanceof HTMLElement ? element.innerText : element.textContent
    case 'innerHTML':
      return withoutMarks(element.innerHTML)
    case 'textContent':
    case 'id':
      return element[field]
    case 'value': {
      const control = controlOf(element)
      if (isField(control)) return control.value
      throw wrongElement(control, 'an input, a textarea or a select')
    }
    case 'class':
      return element.classList.value
    case 'role':
      return getAriaRole(element) ?? ''
    case 'name':
      return getElementAccessibleName(element, false)
    case 'description':
      return getElementAccessibleDescription(element, false)
    case 'error':
      return getElementAccessibleErrorMessage(element)
  }
}
