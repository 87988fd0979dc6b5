/** Finds the names that a flow gives to what it creates. A second run would find them taken. */
import type { RecordedEvent } from '../../shared/protocol/recording.ts'
import { isWrite } from './effects.ts'
import { eventsOf, isTyping, type EventOf, type SpecStep } from './step.ts'

const NAME = /^[\p{L}\d][\p{L}\d _.-]{1,58}[\p{L}\d]$/u
const NAMING_FIELD = /name$|title$|^slug$|path$|^label$/i
/** A person's own name is changed, and is no thing that is created. */
const PERSONAL = /user|login|first|last|full|display|nick|given|family|sur|holder|customer/i

export interface CreatedName {
  text: string
  /** The field of the request that carries it. */
  field: string
  /** The first step that types it. */
  step: SpecStep
}

function fieldCarrying(text: string, { method, url, status = 0, fields = {} }: EventOf<'request'>): string | undefined {
  if (!isWrite({ method }) || status < 200 || status >= 400) return undefined
  const isIt = (value: string): boolean =>
    [
      value,
      value
        .split('/')
        .at(-1)!
        .replace(/\.\w+$/, ''),
      value.split('/').at(-1),
    ].includes(text)
  const [field] =
    Object.entries(fields).find(([name, value]) => NAMING_FIELD.test(name) && !PERSONAL.test(name) && isIt(value)) ?? []
  const creates =
    method === 'POST' || status === 201 || url.endsWith(encodeURIComponent(text)) || /path$/i.test(field ?? '')
  return creates ? field : undefined
}

export function createdNames(steps: SpecStep[], events: RecordedEvent[]): CreatedName[] {
  const names = new Map<string, CreatedName>()
  for (const [index, step] of steps.entries()) {
    const text = isTyping(step) && 'text' in step.action ? step.action.text : ''
    if (!NAME.test(text) || !/\p{L}/u.test(text) || names.has(text)) continue
    const [field] = steps
      .slice(index)
      .flatMap((it) => eventsOf(it, 'request').flatMap((request) => fieldCarrying(text, request) ?? []))
    if (field === undefined) continue
    const showing = events.filter((it) => {
      if (it.type === 'navigation') return it.url.includes(encodeURIComponent(text))
      return it.type === 'texts'
        ? it.added.some((id) => id.slice(id.indexOf('|')).includes(text))
        : it.type === 'change' && JSON.stringify(it.change).includes(text)
    })
    // What the site showed before it was typed is the name of something that is there already.
    if (showing.length > 0 && showing.every(({ t }) => t >= step.began)) names.set(text, { text, field, step })
  }
  return [...names.values()]
}
