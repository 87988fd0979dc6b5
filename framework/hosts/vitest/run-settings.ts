import type { RidealongOptions } from '../../core/options/options.ts'
import type { WireError } from '../../shared/errors.ts'
import type { Pairing } from '../../shared/protocol/pairing.ts'

/** What the main process tells the workers of one project. */
export interface RunSettings {
  options: RidealongOptions
  root: string
  /** Differs for each run of watch mode. */
  run?: string
  /** The run's own hub, in launch mode. Without it, workers connect to the daemon. */
  hub?: Pairing
  /** Why the native bridge could not be built. */
  bridgeError?: WireError
}

declare module 'vitest' {
  interface ProvidedContext {
    ridealong?: RunSettings
  }
}
