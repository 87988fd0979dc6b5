/** Turns input, as it came, into the steps that a person would say they took. */
import type { RecordedEvent } from '../../shared/protocol/recording.ts'
import type { ChangedNode } from '../../shared/tree/change.ts'
import { eventsOf, isArrival, type SpecStep } from './step.ts'

const FOCUSING = new Set(['fill', 'type', 'check', 'select', 'press', 'upload'])
/** What these do to a field is in the text that it ends up with. */
const EDITING_KEY = /^(?:(?:ControlOrMeta|Control|Meta)\+[azyxv]|(?:\w+\+)*(?:Home|End|ArrowLeft|ArrowRight))$/
/** An effect later than this is not that of a click into a field. */
const PROMPT_MS = 1000

/** Each keystroke is compared several times. */
const keys = new WeakMap<object, string>()

const tabbedTo = new WeakSet<SpecStep>()

function keyOf({ query }: SpecStep): string | undefined {
  if (query && !keys.has(query)) keys.set(query, JSON.stringify(query))
  return query && keys.get(query)
}

function sameElement(a: SpecStep, b: SpecStep): boolean {
  if (a.tab !== b.tab) return false
  if (a.element !== undefined && b.element !== undefined) return a.element === b.element
  return keyOf(a) === keyOf(b)
}

function didNothing(step: SpecStep): boolean {
  return step.after.every((event) => {
    if (event.type === 'request') return true
    return event.type === 'change' && (event.t - step.t > PROMPT_MS || !event.change.tree)
  })
}

function hasNewNode({ how, children }: ChangedNode): boolean {
  return (how !== undefined && how !== 'context') || children.some((child) => 'role' in child && hasNewNode(child))
}

/** For a click into a field. A text that has changed meanwhile is a clock's or a poll's, or comes with the focus anyway. */
function openedNothing(step: SpecStep): boolean {
  return didNothing(step) || !eventsOf(step, 'change').some(({ change }) => change.tree && hasNewNode(change.tree))
}

function loadsMore(step: SpecStep): boolean {
  return step.after.some((event) => event.type === 'change' && event.change.tree !== undefined)
}

function isPlainClick({ action }: SpecStep): boolean {
  return (action.do === 'click' || action.do === 'dblclick') && !action.button && !action.modifiers
}

function isKey({ action }: SpecStep, key: RegExp): boolean {
  return action.do === 'press' && key.test(action.key)
}

/** Whether `next` does all that `last` did. */
function absorbs(next: SpecStep, last: SpecStep): boolean {
  const [now, before, same] = [next.action, last.action, sameElement(next, last)]
  if (FOCUSING.has(now.do) && isKey(last, /^(?:Shift\+)?Tab$/) && !same && next.query) return didNothing(last)
  if (now.do === 'upload') return now.replacesClick === true && (isPlainClick(last) || isKey(last, /^(?:Enter|Space)$/))
  if (now.do === 'resize' || now.do === 'scroll') return before.do === now.do && same && !loadsMore(last)
  if (!same) return false
  switch (now.do) {
    case 'fill':
      if (before.do === 'fill') return true
      if (before.do === 'press') return now.replacesKey === true || (isKey(last, EDITING_KEY) && didNothing(last))
      return isPlainClick(last) && openedNothing(last)
    case 'goto':
      return before.do === 'goto' && before.url === now.url
    case 'select':
      return before.do === 'select' || isPlainClick(last)
    case 'check':
      return before.do === 'click' || isKey(last, /^Space$/)
    case 'click':
    case 'hover':
      return before.do === 'hover'
    default:
      return false
  }
}

/** Adds typed text, or a Backspace over it, to the run of text before it. */
function extendsTyping(next: SpecStep, last: SpecStep): boolean {
  if (last.action.do !== 'type' || !sameElement(next, last)) return false
  if (last.action.secret !== undefined || (next.action.do === 'type' && next.action.secret !== undefined)) return false
  const typed = last.action.text
  if (next.action.do === 'type') last.action = { ...last.action, text: typed + next.action.text }
  else if (isKey(next, /^Backspace$/) && /[\p{L}\p{N}\p{P} ]$/u.test(typed))
    last.action = { ...last.action, text: typed.replace(/.$/u, '') }
  else return false
  return true
}

function findAs(step: SpecStep, { query, alternatives }: Partial<SpecStep>): void {
  Object.assign(step, { query, alternatives })
}

function add(steps: SpecStep[], step: SpecStep): void {
  const take = (): SpecStep => {
    const last = steps.pop()!
    step.began = last.began
    // The calls for each keystroke of a search would look like polling.
    const isOutdated = (event: RecordedEvent): boolean =>
      event.type === 'change' || (event.type === 'request' && last.action.do === 'fill')
    step.after.unshift(...last.after.filter((event) => !isOutdated(event)))
    return last
  }
  const last = steps.at(-1)
  if (last && extendsTyping(step, last)) return void (last.t = step.t)

  if (step.action.do === 'dblclick') {
    const isHalf = (other: SpecStep | undefined): boolean => other?.action.do === 'click' && sameElement(step, other)
    for (let halves = 0; halves < 2 && isHalf(steps.at(-1)); halves++) findAs(step, take())
  }
  while (steps.length > 0 && absorbs(step, steps.at(-1)!)) {
    const absorbed = take()
    if (!sameElement(step, absorbed)) tabbedTo.add(step)
    // A locator has to find the element as it was before the step.
    if (sameElement(step, absorbed)) findAs(step, absorbed)
    if (step.action.do === 'fill') step.action = { ...step.action, replacesKey: false }
    if (step.action.do === 'upload') step.action = { ...step.action, replacesClick: false }
  }
  steps.push(step)
}

/** Drops what has come to nothing. Text typed into an empty editor is a `fill`, unless a format was switched on for it first. */
function tidied(steps: SpecStep[]): SpecStep[] {
  const tidy: SpecStep[] = []
  for (const step of steps) {
    const [{ action }, last] = [step, tidy.at(-1)]
    if (
      (action.do === 'type' && action.text === '' && action.secret === undefined) ||
      (action.do === 'scroll' && action.ifItLoads && !loadsMore(step))
    ) {
      last?.after.push(...step.after.filter((event) => event.type !== 'change'))
      continue
    }
    const entered = last !== undefined && isPlainClick(last) && sameElement(step, last)
    if (action.do === 'type' && action.empty && entered) {
      step.action = { do: 'fill', text: action.text, secret: action.secret }
      if (openedNothing(last)) step.began = tidy.pop()!.began
    }
    // Where the click had put the caret is of no account.
    if (entered && last.action.do === 'click' && isKey(step, /^ControlOrMeta\+(?:End|Home|a)$/))
      last.action = { do: 'click' }
    // Keys go where the focus is. That says more than a count or a class does, unless a Tab that led there has been left out.
    const isKeyed = step.action.do === 'press' || step.action.do === 'type'
    const isFoundBefore = last?.query !== undefined && sameElement(step, last)
    const isVague =
      step.query?.some(({ by }) => by === 'nth') || (step.query?.at(-1)?.by === 'selector' && !isFoundBefore)
    if (isKeyed && last && !tabbedTo.has(step) && isVague) findAs(step, {})
    tidy.push(step)
  }
  return tidy
}

/** A reload or a typed URL may be noticed only when its document has come. It began when that was asked for. */
function withTrueStarts(events: RecordedEvent[]): RecordedEvent[] {
  const loads = events.filter((it) => it.type === 'navigation' || (it.type === 'request' && it.kind === 'document'))
  return events.map((event) => {
    if (event.type !== 'action' || !isArrival(event)) return event
    const [last] = loads.filter(({ t, tab }) => t < event.t && tab === event.tab).sort((a, b) => b.t - a.t)
    const isIts = last?.type === 'request' && last.method === 'GET' && event.t < last.t + (last.took ?? 0) + PROMPT_MS
    return isIts ? { ...event, t: last.t - 1 } : event
  })
}

export interface Merged {
  steps: SpecStep[]
  /** What came before the first action. */
  before: RecordedEvent[]
}

export function mergeSteps(events: RecordedEvent[]): Merged {
  const steps: SpecStep[] = []
  const before: RecordedEvent[] = []
  // A request is written when it ends, and a click when the button comes up. Both carry the time of their start.
  for (const event of withTrueStarts(events).toSorted((a, b) => (a.cause ?? a.t) - (b.cause ?? b.t))) {
    if (event.type === 'texts') continue
    if (event.type !== 'action') {
      ;(steps.at(-1)?.after ?? before).push(event)
      continue
    }
    const { action, root, query, alternatives, element, t, tab = 0 } = event
    add(steps, { action, root, query, alternatives, element, began: t, t, tab, after: [] })
  }
  return { steps: tidied(steps), before }
}
