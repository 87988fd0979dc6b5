/** What the experiments know of each step, from the recording at first and then from each replay. */
import type { ShownText } from '../../shared/protocol/inspections.ts'
import type { RecordedEvent } from '../../shared/protocol/recording.ts'
import type { Query } from '../../shared/query.ts'
import { changeAssertions } from '../source/change-assertions.ts'
import type { Call } from '../steps/background.ts'
import { attribute, isWrite, type Effects } from '../steps/effects.ts'
import type { Merged } from '../steps/merge.ts'
import { textChanges, type TextChanges } from '../steps/recorded-texts.ts'
import { enteredBy, isTyping, type Assertion, type SpecStep } from '../steps/step.ts'

export interface Candidate {
  assertion: Assertion
  /** The higher, the likelier it is the step's result. */
  rank: number
  /** How long it took on the real site. */
  delay: number
  text?: string
  kind?: ShownText['kind']
  /** It may hold before its step too, since the step loads the page anew. */
  survives?: boolean
  /** It came last, and the person went on only then. */
  ready?: boolean
  /** The part of the text that was typed, or came in an answer. */
  value?: string
}

export interface RequestCandidate {
  call: Call
  /** Source for the part of its body that the steps have set, and for the part of its answer that repeats that. */
  body?: string
  echo?: string
  /** How long after the step it began, in the recording and in each replay. */
  delays: number[]
}

export interface StepTrial {
  step: SpecStep
  effects: Effects
  writes: Call[]
  texts: TextChanges[]
  /** What was entered since the last write, this step included, and before that. */
  fresh: string[]
  earlier: string[]
  /** The names of what was clicked since the last write, and of the rows that it was in. */
  clicked: string[]
  scopes: string[]
  /** What a later assertion would say of this step: its text, or the name of what it has clicked. */
  sets: string[]
  /** The names under which a form sends the boxes that it has ticked. */
  fieldsSet?: string[]
  locators: Query[]
  candidates: Candidate[]
  requests: RequestCandidate[]
  /** How long its results took in a replay. */
  replayedIn: number
  /** It changes the URL. */
  moves: boolean
  /** It loads a document with scripts. */
  loads: boolean
  /** The next step cannot be taken without it. */
  reveals: boolean
}

/** What rules make of the tree comes after any text that an experiment has found. */
const BY_RULE = 10

function namesIn(query: Query): string[] {
  return [...JSON.stringify(query).matchAll(/"text":("(?:[^"\\]|\\.)*")/g)].map(
    ([, text]) => JSON.parse(text!) as string,
  )
}

export function trialsOf(merged: Merged, events: RecordedEvent[]): StepTrial[] {
  const attribution = attribute(merged)
  const texts = textChanges(events, merged.steps)
  let [fresh, earlier, clicked, scopes]: string[][] = [[], [], [], []]
  return merged.steps.map((step, index) => {
    const effects = attribution.effects.get(step)!
    const writes = effects.caused.filter(isWrite)
    const query = step.query ?? []
    fresh = [...fresh!, ...enteredBy(step)]
    clicked = [...clicked!, ...namesIn(query.slice(-1))]
    scopes = [...scopes!, ...namesIn(query.slice(0, -1))]
    const typed = [...earlier!, ...fresh]
    const byRule = changeAssertions(step, attribution, { typed, proven: false, said: new Set(), moves: false })
    const candidates = byRule.map((assertion) => ({ assertion, rank: BY_RULE, delay: effects.took }))
    const known = {
      fresh,
      earlier: earlier!,
      clicked,
      scopes,
      sets: [...enteredBy(step), ...namesIn(query.slice(-1))],
      replayedIn: 0,
    }
    // A draft that is saved by the way leaves the form open.
    const ends = !isTyping(step) && writes.some(({ t }) => t - step.t < 1000)
    if (ends) [fresh, earlier, clicked, scopes] = [[], typed, [], []]
    return {
      step,
      effects,
      writes,
      texts: texts[index]!,
      ...known,
      locators: [],
      candidates,
      requests: [],
      moves: false,
      loads: false,
      reveals: false,
    }
  })
}
