import type { ActionEvent, EventBody, RecordedEvent } from '../../shared/protocol/recording.ts'

export type EventOf<Type extends EventBody['type']> = Extract<RecordedEvent, { type: Type }>

/** One line of a spec, with what it caused. */
export interface SpecStep extends Omit<ActionEvent, 'type'> {
  tab: number
  /** When its first input came. */
  began: number
  /** When its last input came. */
  t: number
  /** All that happened from then until the next step, in order. Not all of it is this step's doing. */
  after: RecordedEvent[]
}

export function eventsOf<Type extends EventBody['type']>(step: SpecStep, type: Type): EventOf<Type>[] {
  return step.after.filter((event): event is EventOf<Type> => event.type === type)
}
