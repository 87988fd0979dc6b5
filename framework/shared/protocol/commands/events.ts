import type { WireError } from '../../errors.ts'
import type { Size } from '../../tree/node.ts'
import type { DownloadReport } from '../net/download-reports.ts'
import type { PausedRequest } from '../net/interception.ts'
import type { SavedFile, WireReport } from '../net/wire.ts'
import type { DialogRequest } from './dialog.ts'
import type { RecorderMessage } from './recorder.ts'
import type { LoadState } from './tab.ts'

/** What the extension tells the owner of a tab. */
export interface TabEvents {
  /** A frame has a new URL, a new document, or has loaded further. The top frame is 0. */
  frame: {
    frame: number
    parent: number
    url: string
    state: LoadState
    newDocument: boolean
    name?: string
    error?: string
  }
  frameGone: { frame: number }
  /** The page wants a window, for `popup.start`; or the browser has opened one for it, now the owner's, which may wait for `popup.resume`. */
  popup: { request: number; width?: number; height?: number } | { tab: number; viewport?: Size; isHeld: boolean }
  /** The page has called an exposed function, and waits for `scripts.settle`. */
  binding: { frame: number; document: string; id: number; name: string; args: string }
  initRefused: { url: string }
  /** From the hooks in a page's own world. The page can forge these, so check each payload. */
  page: { frame: number; messages: [topic: string, payload: unknown][] }
  fileChooser: { frame: number; chooser: number; ref: string; multiple: boolean }
  /** Unless `waits` is false, the page stands still until `dialog.answer`. */
  dialog: DialogRequest & { id: number; waits: boolean }
  wire: { reports: WireReport[] }
  /** It waits for `net.resolve`. */
  paused: PausedRequest
  /** A part of an attachment that the worker is reading. */
  download: DownloadReport
  saved: SavedFile
  recorded: { frame: number; message: RecorderMessage }
  /** The window cannot have the size that was asked for, and no debugger makes up for it. */
  viewportMissed: { wanted: Size; reached: Size }
  worker: { id: string } & (
    | { is: 'started'; url: string }
    | { is: 'logged'; type: string; text: string }
    | { is: 'ended' }
  )
  /** A lossy WebP picture, as base64. */
  videoFrame: { time: number; webp: string }
  cdp: { session: string; method: string; params: unknown }
  /** The page is no longer what the spec has asked for, so its test must not pass. */
  failure: WireError
  /** The top frame's process has died. */
  crashed: Record<string, never>
  closed: { reason: string }
}
