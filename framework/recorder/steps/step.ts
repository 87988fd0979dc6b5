import type { ActionEvent, EventBody, RecordedEvent } from '../../shared/protocol/recording.ts'
import type { Query } from '../../shared/query.ts'
import type { Call } from './background.ts'

export type EventOf<Type extends EventBody['type']> = Extract<RecordedEvent, { type: Type }>

/** One document of one tab. */
export interface Place {
  tab: number
  frame: Query
}

/** `gone` and `single` are for a locator that may find several elements. */
export type Assertion = { tab: number; root?: 'scene' | 'app'; query: Query } & (
  | { that: 'visible' | 'hidden' | 'gone' | 'single' }
  | { that: 'text'; text: string | RegExp; whole: boolean }
  | { that: 'value'; text: string }
  | { that: 'tree'; yaml: string }
)

/** `body` and `response` are source. */
export interface RequestCheck {
  call: Call
  body?: string
  response?: string
}

/** What the experiments have chosen to assert after a step. */
export interface Findings {
  assertions: Assertion[]
  requests: RequestCheck[]
  /** It changes the URL. */
  moves: boolean
  /** It leads to a document that shows before its scripts have run, and a step follows there. */
  loads: boolean
  /** Milliseconds until all that was there on the real site. */
  took: number
}

/** One line of a spec, with what it caused. */
export interface SpecStep extends Omit<ActionEvent, 'type'> {
  tab: number
  /** When its first input came. */
  began: number
  /** When its last input came. */
  t: number
  /** All that happened from then until the next step, in order. Not all of it is this step's doing. */
  after: RecordedEvent[]
  /** It is a click outside something, which closes that. */
  closes?: boolean
  /** The page acts on keys, and so ignores a `fill`. The text is typed, and what the field holds is cleared if need be. */
  byKeys?: 'typed' | 'cleared'
  /** The spec was too fast for the page here. */
  waits?: boolean
  findings?: Findings
}

export function eventsOf<Type extends EventBody['type']>(step: SpecStep, type: Type): EventOf<Type>[] {
  return step.after.filter((event): event is EventOf<Type> => event.type === type)
}

/** The part of a query that leads to its last frame. */
export function frameOf(query: Query): Query {
  return query.slice(0, query.findLastIndex(({ by }) => by === 'frame') + 1)
}

/** It loads a page by the browser's own controls, and so shows what the server has kept. */
export function isArrival({ action }: Pick<SpecStep, 'action'>): boolean {
  return ['goto', 'reload', 'back', 'forward'].includes(action.do)
}

export function isTyping({ action }: SpecStep): boolean {
  return action.do === 'fill' || action.do === 'type'
}

/** What the step types or chooses, but for a secret. */
export function enteredBy(step: SpecStep): string[] {
  const { action } = step
  const answers = eventsOf(step, 'dialog').map(({ text = '' }) => text)
  const own =
    action.do === 'select' ? action.options : action.do === 'upload' ? action.files.map(({ name }) => name) : []
  return [...own, ...(isTyping(step) && 'text' in action ? [action.text] : []), ...answers]
    .map((it) => it.trim())
    .filter(Boolean)
}
