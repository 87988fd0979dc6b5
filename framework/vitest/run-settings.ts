import type { Pairing } from '../protocol/pairing.ts'
import type { RidealongOptions } from './options.ts'

/** What the main process tells the workers of one project. */
export interface RunSettings {
  options: RidealongOptions
  root: string
  /** The run's own hub, in launch mode. Without it, workers connect to the daemon. */
  hub?: Pairing
}

declare module 'vitest' {
  interface ProvidedContext {
    ridealong?: RunSettings
  }
}
