/** A one-time code is often typed into a row of boxes, one character to each. */
import { wordsOf } from '../../../framework/shared/labelled-secrets.ts'

const [MIN_BOXES, MAX_BOXES] = [4, 10]
/** How far above a box its row may be, and above that the words that say what it is for. */
const LEVELS = 3
const MAX_WORDS_LENGTH = 600
const ABOUT_A_CODE = /\b(?:code|t?otp|pin|passcode|verif\w+|2 ?fa|mfa|two factor|authenticat\w+)\b|验证码|コード/
const ABOUT_ANOTHER_CODE = /\b(?:post|postal|zip|promo|coupon|discount|sort) code\b/

/** All that a field is called, for a person or by its author. */
export function labelsOf(field: HTMLInputElement | HTMLTextAreaElement): string[] {
  const labels = [...(field.labels ?? []), ...(field.ariaLabelledByElements ?? [])]
  const names = [field.ariaLabel, ...labels.map((label) => label.textContent), field.placeholder, field.name, field.id]
  return names.filter((name): name is string => Boolean(name))
}

function isBox(field: HTMLInputElement): boolean {
  return field.maxLength === 1 || /\b(?:digit|character) \d/i.test(field.ariaLabel ?? '')
}

function* ancestorsOf(element: Element): Generator<Element> {
  for (let up = element.parentElement, level = 0; up && level < LEVELS; up = up.parentElement, level++) yield up
}

/** A crossword has such boxes too, so something near them has to speak of a code. */
function isForCode(boxes: HTMLInputElement[], row: Element): boolean {
  const around = [row, ...ancestorsOf(row)].flatMap((element) => [
    ...['aria-label', 'id', 'class'].map((name) => element.getAttribute(name) ?? ''),
    element.textContent.length < MAX_WORDS_LENGTH ? [...element.childNodes].map((it) => it.textContent).join(' ') : '',
  ])
  const nearest = [...boxes.flatMap((box) => [box.autocomplete, ...labelsOf(box)]), ...around]
    .map(wordsOf)
    .find((words) => ABOUT_A_CODE.test(words))
  return nearest !== undefined && !ABOUT_ANOTHER_CODE.test(nearest)
}

/** The boxes of the code that `field` is one of, in order. Empty if it is no such box. */
export function codeBoxesOf(field: HTMLInputElement): HTMLInputElement[] {
  if (!isBox(field)) return []
  const rows = [...ancestorsOf(field)].map((row) => ({ row, boxes: [...row.querySelectorAll('input')].filter(isBox) }))
  // The boxes may stand in groups of three or four.
  const most = Math.max(...rows.map(({ boxes }) => (boxes.length <= MAX_BOXES ? boxes.length : 0)))
  const { row, boxes = [] } = rows.find((it) => it.boxes.length === most) ?? {}
  return row && boxes.length >= MIN_BOXES && isForCode(boxes, row) ? boxes : []
}
