import type { FrameTarget } from '../../framework/shared/protocol/commands/frame.ts'
import type { ContentMethod } from '../../framework/shared/protocol/commands/index.ts'
import type { PopupNavigation } from '../../framework/shared/protocol/commands/popup.ts'
import type { Reply } from '../../framework/shared/protocol/messages.ts'
import type { TabSettings } from '../../framework/shared/protocol/tab-settings.ts'

export const DOCUMENT_PORT = 'document'
/** Nothing is said on it: a connection is enough to have Chrome start the worker. */
export const WAKE_PORT = 'wake'

export interface ContentRequest {
  id: number
  method: ContentMethod
  params: FrameTarget
  /** Milliseconds since the epoch. `params.timeout` is only for the wording of errors. */
  deadline: number
}

/** How long past its deadline a request may still be started, or its answer awaited. */
export const GRACE_MS = 1000

export type ToDocument =
  | ContentRequest
  | { wake: number }
  /** The step that has this `cancelKey` is given up. */
  | { cancel: string }
  | { isBeingLeft: boolean }
  | { settings: TabSettings }
  /** For a handler in the page's world, with no answer. */
  | { toPage: string; args: unknown }
  | { depart: PopupNavigation }

export type FromDocument =
  | Reply
  /** `marked` is false if the document came without its marker, so that its hooks are not installed yet. */
  | { hello: { marked: boolean; status?: number; name: string } }
  /** The request is about to change the page: it must never be sent again, and if the document goes, this answers it. */
  | { committed: number; result: unknown }
  | { url: string }
  | { page: [topic: string, payload: unknown][] }
  /** A hidden page's timers are throttled, and the worker's are not. */
  | { sleep: number; ms: number }
  /** From one module of the content script to its counterpart in the worker. */
  | { topic: string; data: unknown }
