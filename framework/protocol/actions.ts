import type { Point } from '../tree/node.ts'

export interface Aim {
  /** From the top left of the element's padding box; by default its middle. */
  position?: Point
  /** Skip the waits for a steady, enabled and uncovered element. */
  force?: boolean
  /** Whether a disabled element will do, as for hovering. */
  evenIfDisabled?: boolean
}

export interface OptionChoice {
  valueOrLabel?: string
  value?: string
  label?: string
  index?: number
}

export type Action =
  | { do: 'click'; aim: Aim; button?: 'left' | 'right' | 'middle'; clickCount?: number; modifiers?: string[] }
  | { do: 'check'; aim: Aim; checked: boolean }
  | { do: 'fill'; text: string; force?: boolean }
  | { do: 'press'; chord: string }
  | { do: 'select'; choices: OptionChoice[]; force?: boolean }
