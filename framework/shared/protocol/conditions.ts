import { matchesText, type TextPattern } from '../text-pattern.ts'
import type { TreeTemplate } from '../tree/node.ts'

export type ElementState =
  | 'attached'
  | 'visible'
  | 'enabled'
  | 'editable'
  | 'checked'
  | 'indeterminate'
  | 'focused'
  | 'empty'

/** A string that a node has. `name` and `description` are the accessible ones. */
export type TextField = 'text' | 'innerText' | 'value' | 'id' | 'class' | 'role' | 'name' | 'description' | 'error'

/** An assertion as data, so that the waiting can happen where the state is. */
export type Condition =
  | { is: 'state'; state: ElementState }
  | { is: 'count'; count: number }
  | { is: 'string'; field: TextField; pattern: TextPattern }
  /** Over all matches: `whole` pairs them one to one, otherwise the patterns are found in order among them. */
  | { is: 'strings'; field: TextField; patterns: TextPattern[]; whole: boolean }
  /** The options chosen in a multiple select. */
  | { is: 'values'; patterns: TextPattern[] }
  /** One list of class names for a single match, or with `each` one list per match. */
  | { is: 'classes'; classes: string[][]; each: boolean }
  | { is: 'attribute'; name: string; pattern?: TextPattern }
  | { is: 'css'; name: string; pseudo?: string; pattern: TextPattern }
  | { is: 'inViewport'; ratio?: number }
  | { is: 'tree'; template: TreeTemplate }
  | { is: 'url' | 'title'; pattern: TextPattern }

export interface CheckOptions {
  /** Wait for the condition to be false instead. */
  negate: boolean
  timeout: number
}

/**
 * How a wait ended: at once when the condition was as wanted, else at the deadline with the last thing seen.
 *
 * A condition on one node needs exactly one. Several are an `AmbiguousLocator` error. None fails the condition and
 * its negation alike, except that an absent node is neither `attached`, `visible` nor in the viewport.
 */
export interface Verdict {
  /** Whether the condition, or with `negate` its negation, was met. */
  met: boolean
  /** A boolean, number, string or list of strings; for a tree, its `TreeNode`. Absent when no node matched. */
  received?: unknown
  /** Lines that help to see why, such as the nearest candidates for a missing node. */
  note?: string
  /** Values of secret fields among what was received, for the redactor. */
  secrets?: string[]
}

/** Whether the condition is true when nothing matches; `undefined` if it is then neither true nor false. */
export function holdsForNone(condition: Condition): boolean | undefined {
  switch (condition.is) {
    case 'state':
      return condition.state === 'attached' || condition.state === 'visible' ? false : undefined
    case 'inViewport':
      return false
    case 'count':
      return condition.count === 0
    case 'strings':
      return condition.patterns.length === 0
    default:
      return undefined
  }
}

/** Whether `values` fit `patterns` one to one, or with `whole` off, hold them in order. */
export function matchesTexts(values: string[], patterns: TextPattern[], whole: boolean): boolean {
  if (whole && values.length !== patterns.length) return false
  let found = 0
  for (const value of values) if (found < patterns.length && matchesText(value, patterns[found]!)) found++
  return found === patterns.length
}
