import type { PageOptions } from '../../core/options/page-options.ts'
import { RidealongError } from '../../shared/errors.ts'

export function assertDebuggerAllowed({ allowDebugger }: PageOptions, what: string): void {
  if (allowDebugger) return
  throw new RidealongError(
    'InvalidOption',
    `${what} needs the debugger, which \`allowDebugger: false\` forbids`,
    'Allow the debugger, for this suite or for the run.',
  )
}

export function onlyLaunched(what: string, alternative: string): RidealongError {
  return new RidealongError(
    'Unsupported',
    `an attached browser cannot have ${what}`,
    'Chrome sets that for the whole profile, so it would hold in your own tabs too.',
    `Use browser: 'launch', or a page of browser.newContext(). ${alternative}`,
  )
}
