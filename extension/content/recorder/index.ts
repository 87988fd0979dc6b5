/** The recorder's bundle. The worker injects it only into the documents of a tab that is being recorded. */
import type { RecorderHolder } from '../../shared/recorder-holder.ts'

/** The bundler turns this into a function that runs the other modules' top-level code only when it is called. */
declare const require: (path: './recorder.ts') => typeof import('./recorder.ts')

// A document that is recorded a second time, or comes back from the cache, keeps the recorder that it has.
;(window as RecorderHolder).ridealongRecorder ??= require('./recorder.ts').createRecorder()
