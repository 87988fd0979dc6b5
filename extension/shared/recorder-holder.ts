import type { RecorderMessage, RecorderState } from '../../framework/shared/protocol/commands/recorder.ts'
import type { Query } from '../../framework/shared/query.ts'
import type { Point, TreeNode } from '../../framework/shared/tree/node.ts'

/** The isolated world's global object, where the worker finds a document's recorder. */
export interface RecorderHolder {
  /** From the driver, whose bundle has the code that reads a canvas. */
  ridealongCanvas?: {
    queryAt(point: Point): Query | undefined
    texts(): string[]
  }
  ridealongRecorder?: {
    /** Starts, changes or stops it. Returns what it had yet to tell. `earlier` is the tree of a `LeftPage`. */
    set(state: RecorderState | undefined, earlier?: TreeNode): RecorderMessage[]
  }
}
