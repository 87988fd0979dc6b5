import * as z from 'zod/mini'
import type { Query } from '../../query.ts'
import type { Point, TreeNode } from '../../tree/node.ts'
import type { Action, Aim } from '../actions.ts'
import type { Condition, Verdict } from '../conditions.ts'
import type { Reading } from '../readings.ts'
import { command, pointSchema, typed } from './command.ts'

/** What every frame command carries beside its own parameters. */
export const frameTargetSchema = z.object({
  tab: z.int(),
  /** The frame that the query starts from; by default the top one. */
  frame: z.optional(z.int()),
  /** Its `frame` steps choose the document that gets the command, and the steps after the last are given to it. */
  query: typed<Query>(),
  /** Completes "could not …" in an error. */
  title: z.string(),
  timeout: z.number(),
  /** The answer if an iframe on the way is absent. Without it, the iframe is waited for. */
  ifNoFrame: z.optional(z.unknown()),
  /** An action returns without waiting for the navigation that it has started. */
  noWaitAfter: z.optional(z.boolean()),
  /** Set if its step has a `signal`. */
  cancelKey: z.optional(z.string()),
})
export type FrameTarget = z.infer<typeof frameTargetSchema>

export interface ActionResult {
  /** The action started a navigation of its frame. */
  navigating?: boolean
  /** The text went into a secret field. */
  secret?: boolean
  /** The options that are now chosen. */
  values?: string[]
  /** Where the pointer was aimed. */
  point?: Point
  /** The input that the action prepares for has yet to be played. */
  unfinished?: boolean
}

/** What the content script of one frame answers. */
export const frameCommands = {
  'element.check': command<Verdict>()({ condition: typed<Condition>(), negate: z.boolean() }),
  'element.act': command<ActionResult>()({ action: typed<Action>() }),
  /** Waits until a pointer could reach the element, and gives that point in its frame's viewport. */
  'element.aim': command<Point>()({ aim: typed<Aim>() }),
  'element.read': command<unknown>()({ reading: typed<Reading>() }),
  /** With `steady`, once two reads in a row agree. */
  'element.tree': command<TreeNode>()({ steady: z.boolean(), boxes: z.optional(z.boolean()) }),
  /** Hands the element, or all matches, to the page's world, which keeps them under `token`. */
  'element.lend': command()({ token: z.string(), all: z.boolean() }),
  /**
   * Has the page's world keep the matches, as handles do: the `one` that is waited for, or those there now. `owner` is the
   * iframe that the query ends in.
   */
  'element.hold': command<{ refs: string[]; frame?: number }>()({ which: z.enum(['one', 'oneNow', 'all', 'owner']) }),
  /** Posts `nonce` to the iframe, whose own script reports it. False if there is no iframe and `wait` is off. */
  'frame.signal': command<boolean>()({ nonce: z.string(), wait: z.boolean() }),
  /** Turns a point in the iframe into one in this frame; with `reachable`, once nothing covers it. */
  'frame.cross': command<Point>()({ point: pointSchema, reachable: z.boolean() }),
  /** Posts `nonce` to the parent frame, whose `frame.owner` then gives a ref of the iframe that it came from. */
  'frame.announce': command()({ nonce: z.string() }),
  'frame.owner': command<string>()({ nonce: z.string() }),
  /** Starts a navigation of this frame. */
  'frame.assign': command<null>()({ url: z.string() }),
  /** Moves through the history. False if there is no such entry. */
  'frame.traverse': command<boolean>()({ delta: z.int() }),
  /** Calls a handler in the page's world, with the query's element if there is a query. The answer is untrusted. */
  'world.call': command<unknown>()({ name: z.string(), args: z.optional(z.unknown()) }),
}
