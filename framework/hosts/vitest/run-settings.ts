import type { RidealongOptions } from '../../core/options/options.ts'
import type { WireError } from '../../shared/errors.ts'
import type { Pairing } from '../../shared/protocol/pairing.ts'

/** What the main process tells the workers of one project. */
export interface RunSettings {
  options: RidealongOptions
  root: string
  /** Differs for each run of watch mode. */
  run?: string
  /** Whether tests run in the person's browser, unless they ask to be someone else. */
  attached?: boolean
  /** Whether a person is at the run's terminal. */
  interactive?: boolean
  /** The plugin's `signedOutWhen` if it is a function, which reaches a worker only as its source. */
  signedOutSource?: string
  /** The run's own hub, for throwaway browsers. It launches none until one is asked for. */
  hub?: Pairing
  /** Why the native bridge could not be built. */
  bridgeError?: WireError
}

declare module 'vitest' {
  interface ProvidedContext {
    ridealong?: RunSettings
  }
}
