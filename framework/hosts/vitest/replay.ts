/** Gives a session the archive that the option `replay` asks for. */
import { getNames } from '@vitest/runner/utils'
import type { RunnerTask } from 'vitest'
import { type ReplayMode, replayModeOfRun } from '../../core/options/replay-mode.ts'
import type { TestSession } from '../../fixtures/page/browser.ts'
import { TestArchive } from '../../fixtures/replay/test-archive.ts'
import { RidealongError } from '../../shared/errors.ts'

/** Tests of one name, as `test.for` may make, are told apart by their order. */
function titlesOf(task: RunnerTask): string[] {
  const titles = getNames(task).slice(1)
  const twins = (task.suite ?? task.file).tasks.filter(({ name }) => name === task.name)
  return twins.indexOf(task) > 0 ? [String(twins.indexOf(task) + 1), ...titles] : titles
}

export function useArchive(
  session: TestSession,
  option: ReplayMode | undefined,
  task?: RunnerTask,
): TestArchive | undefined {
  const mode = replayModeOfRun() ?? option ?? 'off'
  if (mode === 'off') return undefined
  if (task?.type === 'test')
    return (session.archive = new TestArchive(session, mode, { file: task.file.filepath, titles: titlesOf(task) }))
  const refusal = new RidealongError(
    'Unsupported',
    `with \`replay: '${mode}'\`, each test has an archive, and what several tests share has none`,
    'Open the page in the test or in `beforeEach`, and not in `beforeAll` or a worker fixture.',
  )
  session.archive = { open: () => Promise.reject(refusal) }
  return undefined
}
