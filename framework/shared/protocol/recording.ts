import type { Query } from '../query.ts'
/** What a recording holds: a person's actions, and what the browser did meanwhile. */
import type { TreeChange } from '../tree/change.ts'
import type { Point, Size, TreeNode } from '../tree/node.ts'

export const RECORDING_FORMAT = 1

export type Modifier = 'Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift'

/** A file that was chosen for upload. With neither `text` nor `base64`, it was too large to keep. */
export interface RecordedFile {
  name: string
  mimeType: string
  text?: string
  base64?: string
}

export const ASSERTION_KINDS = ['text', 'visible', 'tree', 'screenshot'] as const
export type AssertionKind = (typeof ASSERTION_KINDS)[number]

export type RecordedAction =
  | { do: 'goto'; url: string }
  | { do: 'reload' | 'back' | 'forward' | 'close' | 'hover' | 'focus' | 'submit' }
  | { do: 'dismiss'; accept: boolean }
  | { do: 'dispatch'; event: string; init: object }
  | { do: 'resize'; size: Size }
  /** `blank` says that it was on empty space. A click on `beside`, a heading, would be as much outside a menu. */
  | {
      do: 'click' | 'dblclick'
      button?: 'right' | 'middle'
      modifiers?: Modifier[]
      position?: Point
      blank?: { beside?: Query }
    }
  | { do: 'check'; checked: boolean }
  /**
   * The field's whole text. With `secret`, which is the field's label, `text` is empty and the spec reads the
   * environment. `replacesKey` says that the key before this made the change, and so needs no step.
   */
  | { do: 'fill'; text: string; secret?: string; replacesKey?: boolean }
  /** Text added at the caret. `empty` says that the editor held nothing before. `secret` is as for a fill. */
  | { do: 'type'; text: string; empty?: boolean; secret?: string }
  | { do: 'press'; key: string }
  | { do: 'select'; options: string[] }
  | { do: 'upload'; files: RecordedFile[]; replacesClick?: boolean }
  | { do: 'drag'; target: Query; position?: Point; targetPosition?: Point }
  /** With `ifItLoads`, it is a step only if it has made the page show more. */
  | { do: 'scroll'; to?: Point; ifItLoads?: boolean }
  | { do: 'menu'; path: string[] }
  | { do: 'assert'; that: 'visible' | 'hidden' | 'screenshot' }
  | { do: 'assert'; that: 'text' | 'value'; text: string }
  | { do: 'assert'; that: 'count'; count: number }
  | { do: 'assert'; that: 'tree'; tree: TreeNode }

export interface ActionEvent {
  type: 'action'
  action: RecordedAction
  /** What `query` starts from; by default the tab's page. */
  root?: 'page' | 'scene' | 'app'
  /** Absent for the tab itself, or its keyboard. It leads through the frames on its way. */
  query?: Query
  /** Other queries that found the element, from its own frame. */
  alternatives?: Query[]
  /** The same for each action on one element, even if its locator changes. */
  element?: string
}

export interface RequestEvent {
  type: 'request'
  method: string
  url: string
  /** Absent if it failed. */
  status?: number
  /** Milliseconds from `t`, which is when it began. */
  took?: number
  kind?: 'api' | 'document'
  /** The name of its GraphQL operation. */
  operation?: string
  /** The page has made it on the tick of an interval. */
  polled?: boolean
  /** The short texts among the top fields of its body. */
  fields?: Record<string, string>
}

export type EventBody =
  /** `app` is the id of a native app, for a recording of one. */
  | { type: 'start'; format: number; title?: string; app?: string }
  | { type: 'pause' }
  | { type: 'resume' }
  | { type: 'stop' }
  | ActionEvent
  | RequestEvent
  /** The page has changed its own URL. */
  | { type: 'navigation'; url: string }
  /**
   * How a document differs from what it was at the last action. It has been changing from `since` until `t`. `frame` leads to it, and `touched` names the places
   * in that `document` which have changed since the last such event. `drawn` has the texts that are new on a canvas.
   */
  | {
      type: 'change'
      change: TreeChange
      since?: number
      drawn?: string[]
      frame?: Query
      document?: string
      touched?: string[]
    }
  /** The short texts that a document has begun and ceased to show, each after the kind of its element and a bar. */
  | { type: 'texts'; document: string; added: string[]; removed: string[]; frame?: Query }
  /** `secret` stands for `text`, as in a fill. */
  | { type: 'dialog'; kind: string; message: string; accepted: boolean; text?: string; secret?: string }
  | { type: 'download'; name: string }
  /** `tab` was opened by the page in `opener`. */
  | { type: 'popup'; opener: number }
  /** The page has closed itself. */
  | { type: 'closed' }
  /** Something that a spec cannot repeat. It becomes a comment there, and a warning. */
  | { type: 'note'; text: string }

/** `t` is in milliseconds since the epoch. An effect belongs to the action whose `t` is its `cause`, or else to the last one before it. */
export type RecordedEvent = EventBody & { t: number; tab?: number; cause?: number }
