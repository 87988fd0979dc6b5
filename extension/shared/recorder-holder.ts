import type { RecorderMessage, RecorderState } from '../../framework/protocol/commands/recorder.ts'

/** The isolated world's global object, where the worker finds a document's recorder. */
export interface RecorderHolder {
  ridealongRecorder?: {
    /** Starts, changes or stops it. Returns what it had yet to tell. */
    set(state: RecorderState | undefined): RecorderMessage[]
  }
}
