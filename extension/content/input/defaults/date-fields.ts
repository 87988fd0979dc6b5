/**
 * Typing into date and time inputs. Their fields (month, day, hour) are out of a script's reach, so they are modelled
 * here, and the input gets its value once every field is filled.
 */
import type { KeyInput } from '../../../../framework/shared/protocol/device-events.ts'
import { callPage } from '../../messaging/link.ts'
import { fireInputAndChange } from '../dispatch/fire.ts'

const LIMITS = {
  year: [1, 275760],
  month: [1, 12],
  week: [1, 53],
  day: [1, 31],
  hour: [0, 23],
  hour12: [1, 12],
  minute: [0, 59],
  dayPeriod: [0, 1],
} as const
type Field = keyof typeof LIMITS

interface Entry {
  fields: Field[]
  values: Partial<Record<Field, number>>
  /** One past the last field is the button of the picker. */
  index: number
  digits: string
  /** The input's value when the model last agreed with it. */
  value: string
}

const entries = new WeakMap<HTMLInputElement, Entry>()

function fieldsOf(type: string): Field[] {
  if (type === 'week') return ['week', 'year']
  const format = new Intl.DateTimeFormat(undefined, {
    ...(type !== 'time' && { year: 'numeric', month: 'numeric' }),
    ...(type.startsWith('date') && { day: 'numeric' }),
    ...(type.includes('time') && { hour: 'numeric', minute: 'numeric' }),
  })
  const { hour12 } = format.resolvedOptions()
  const names: string[] = format.formatToParts().map((part) => (part.type === 'hour' && hour12 ? 'hour12' : part.type))
  return names.filter((name): name is Field => name in LIMITS)
}

function parse(value: string): Entry['values'] {
  const pattern =
    /^(?:(?<year>\d{4,})-(?:W(?<week>\d\d)|(?<month>\d\d))(?:-(?<day>\d\d))?)?T?(?:(?<hour>\d\d):(?<minute>\d\d))?/
  const found = Object.entries(pattern.exec(value)?.groups ?? {}).filter(([, digits]) => digits)
  const values: Entry['values'] = Object.fromEntries(found.map(([name, digits]) => [name, Number(digits)]))
  if (values.hour === undefined) return values
  return { ...values, hour12: values.hour % 12 || 12, dayPeriod: values.hour < 12 ? 0 : 1 }
}

function serialise(type: string, { fields, values }: Entry): string {
  if (fields.some((field) => values[field] === undefined)) return ''
  const pad = (number = 0, length = 2): string => String(number).padStart(length, '0')
  const hour = fields.includes('hour12') ? ((values.hour12 ?? 0) % 12) + 12 * (values.dayPeriod ?? 0) : values.hour
  const time = `${pad(hour)}:${pad(values.minute)}`
  const month = `${pad(values.year, 4)}-${pad(values.month)}`
  const date = `${month}-${pad(values.day)}`
  return { time, month, date, week: `${pad(values.year, 4)}-W${pad(values.week)}` }[type] ?? `${date}T${time}`
}

function entryOf(input: HTMLInputElement): Entry {
  const entry = entries.get(input) ?? { fields: fieldsOf(input.type), values: {}, index: 0, digits: '', value: '' }
  if (entry.value !== input.value) Object.assign(entry, { values: parse(input.value), value: input.value })
  entries.set(input, entry)
  return entry
}

function goTo(entry: Entry, index: number): void {
  entry.index = index
  entry.digits = ''
}

async function store(input: HTMLInputElement, entry: Entry): Promise<void> {
  const before = input.value
  input.value = serialise(input.type, entry)
  entry.value = input.value
  callPage('input.badDate', !input.value && entry.fields.some((field) => entry.values[field] !== undefined), input)
  if (input.value !== before) await fireInputAndChange(input)
}

/** Sets the whole value, as the picker does, in the place of whatever was typed. */
export function pickValue(input: HTMLInputElement, value: string): Promise<void> {
  entries.delete(input)
  input.value = value
  callPage('input.badDate', false, input)
  return fireInputAndChange(input)
}

export function enterDateInput(input: HTMLInputElement, fromTheEnd: boolean): void {
  const entry = entryOf(input)
  goTo(entry, fromTheEnd ? entry.fields.length : 0)
}

export async function typeIntoDate(input: HTMLInputElement, character: string): Promise<void> {
  const entry = entryOf(input)
  const field = entry.fields[entry.index]
  if (!field || input.readOnly) return
  if (field === 'dayPeriod') {
    if (/[ap]/i.test(character)) entry.values.dayPeriod = /a/i.test(character) ? 0 : 1
  } else if (/\d/.test(character)) {
    const [min, limit] = LIMITS[field]
    const max = field === 'year' ? (parse(input.max).year ?? limit) : limit
    const width = String(max).length
    entry.digits = (entry.digits + character).slice(-width)
    const number = Number(entry.digits)
    entry.values[field] = number < min ? undefined : Math.min(number, limit)
    const isComplete = entry.digits.length >= width || number * 10 > max
    if (isComplete && entry.index < entry.fields.length - 1) goTo(entry, entry.index + 1)
  }
  await store(input, entry)
}

export async function stepDate(input: HTMLInputElement, { key }: KeyInput, backwards: boolean): Promise<boolean> {
  const entry = entryOf(input)
  if (key === 'Tab' || key === 'ArrowLeft' || key === 'ArrowRight') {
    const index = entry.index + (key === 'ArrowLeft' || (key === 'Tab' && backwards) ? -1 : 1)
    const isInside = index >= 0 && index < entry.fields.length + (key === 'Tab' ? 1 : 0)
    if (isInside) goTo(entry, index)
    else if (key === 'Tab') goTo(entry, 0)
    return isInside
  }
  const field = entry.fields[entry.index]
  if (!field || input.readOnly) return false
  const [min, max] = LIMITS[field]
  const now = entry.values[field]
  const unset = (edge: number): number => (field === 'year' ? new Date().getFullYear() : edge)
  if (key === 'Backspace' || key === 'Delete') entry.values[field] = undefined
  else if (key === 'ArrowUp') entry.values[field] = now === undefined ? unset(min) : now < max ? now + 1 : min
  else if (key === 'ArrowDown') entry.values[field] = now === undefined ? unset(max) : now > min ? now - 1 : max
  else return false
  entry.digits = ''
  await store(input, entry)
  return true
}
