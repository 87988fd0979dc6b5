import * as z from 'zod/mini'
import type { Query } from '../../query.ts'
import type { TreeNode } from '../../tree/node.ts'
import { ASSERTION_KINDS, type AssertionKind, type RecordedEvent } from '../recording.ts'
import type { TabSettings } from '../tab-settings.ts'
import { command, typed } from './command.ts'

const recorderStateSchema = z.object({
  paused: z.boolean(),
  /** The next click chooses an element to assert this of, and does not reach the page. */
  picking: z.optional(z.enum(ASSERTION_KINDS)),
  testIdAttribute: z.string(),
})
export type RecorderState = z.infer<typeof recorderStateSchema>

/** How a tab came to a document, where that was not the page's doing. */
export type NavigationCause = 'typed' | 'reload' | 'traverse'

/** What the recorder in one frame, or the worker on its behalf, tells the tab's owner. */
export type RecorderMessage =
  /** Its queries start in that frame. A secret field's text is still in it. */
  | { event: RecordedEvent }
  /** The frame that reports this nonce is in the iframe that `query` finds. */
  | { iframe: string; query: Query }
  | { signal: string }
  /** The page has begun a reload or a move through its history by itself. */
  | { scripted: true }
  /** When a person began such a move. The page may show its outcome before Chrome reports it. */
  | { leaving: number }
  | { arrived: string; journey: NavigationCause | undefined; t: number }
  | { pressed: 'pause' | 'resume' | 'stop' | 'cancel' | AssertionKind }

/** A page as it was before the step that left it. If the same URL comes back, as after a form, its rows may have gone. */
export interface LeftPage {
  url: string
  tree: TreeNode
}

export const RECORDER_TOPIC = 'recorder'
export const LEFT_PAGE_TOPIC = 'recorder.left'
export const RECORDER_SIGNAL = 'recorder:'

export const recorderCommands = {
  /** Ends this client's wait in `tab.borrow`. */
  'tab.withdraw': command()({}),
  /** Records a person's input in the tab, in the documents to come too. Without `state`, it stops. */
  'recorder.set': command()({ tab: z.int(), state: z.optional(recorderStateSchema) }),
  /** Brings one of our windows to the front, for a person who has asked to work in it. */
  'tab.present': command()({ tab: z.int() }),
  /** Waits until the user lends one of their own tabs from the popup, which names `purpose`. Closing gives it back. */
  'tab.borrow': command<{ tab: number }>()({
    purpose: z.string(),
    timeout: z.number(),
    settings: typed<TabSettings>(),
    allowOrigins: z.optional(z.array(z.string())),
  }),
}
