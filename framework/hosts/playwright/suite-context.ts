import type { Pairing } from '../../shared/protocol/pairing.ts'
import type { Variables } from './environment.ts'

/** What the main process tells the workers of one project of a Playwright config. */
export interface SuiteProject {
  configFile: string
  id: string
  /** The plugin's options that `fromPlaywright()` was given, which the config's do not replace. */
  overridden: string[]
  /** The spec files that run before its own. Those that it depends on have to pass. */
  before: { id: string; file: string; mustPass: boolean }[]
  /** Whether another project runs after it, and needs its outcome. */
  isAwaited: boolean
  /** Whether its tests never run as the person, in an attached run. */
  isSomeoneElse: boolean
}

declare module 'vitest' {
  interface ProvidedContext {
    ridealongSuiteProject?: SuiteProject
    /** Not so for `vitest list`, which only collects them. */
    ridealongRunsTests?: boolean
    /** The hub keeps the outcomes of files for the projects that come after them. */
    ridealongSuite?: { hub: Pairing; variables: Variables }
  }
}
