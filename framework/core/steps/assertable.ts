import type { CheckOptions, Condition, Verdict } from '../../shared/protocol/conditions.ts'
import type { TreeNode } from '../../shared/tree/node.ts'
import type { Scope } from './scope.ts'

/** What the shared matchers need from a page, a scene, an app, or a locator in any of them. */
export interface Assertable {
  readonly scope: Scope
  /** How a message names it: `getByRole('button')`, `page`. */
  readonly description: string
  /** Waits for the condition. One that makes no sense for this kind of subject is an `Unsupported` error. */
  check(condition: Condition, options: CheckOptions): Promise<Verdict>
  /** The tree once it has stopped changing, for writing a snapshot. */
  steadyTree(timeout: number): Promise<TreeNode>
}

/** The key under which a public object keeps its `Assertable`, out of the way of its public names. */
export const ASSERTABLE: unique symbol = Symbol.for('ridealong.assertable')

export function assertableOf(subject: unknown): Assertable | undefined {
  return typeof subject === 'object' && subject !== null && ASSERTABLE in subject
    ? (subject[ASSERTABLE] as Assertable)
    : undefined
}
