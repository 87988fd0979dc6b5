import { type ReplayMode, replayModeOfRun } from '../../core/options/replay-mode.ts'
import type { TestSession } from '../../fixtures/page/browser.ts'
import { RidealongError } from '../../shared/errors.ts'

interface Archive {
  finish(state: string | undefined): Promise<Error | undefined>
  save(): Promise<void>
}

export function useArchive(session: TestSession, option: ReplayMode | undefined, _task?: object): Archive | undefined {
  const mode = replayModeOfRun() ?? option ?? 'off'
  const refusal = new RidealongError('Unsupported', `this build lacks \`replay: '${mode}'\``)
  if (mode !== 'off') session.archive = { open: () => Promise.reject(refusal) }
  return undefined
}
