/** Gives a session the archive that the option `replay` asks for. */
import { getNames, getTests } from '@vitest/runner/utils'
import type { RunnerTask } from 'vitest'
import { type ReplayMode, replayModeOfRun } from '../../core/options/replay-mode.ts'
import type { TestSession } from '../../fixtures/page/browser.ts'
import { ArchiveStore } from '../../fixtures/replay/archive-store.ts'
import { TestArchive } from '../../fixtures/replay/test-archive.ts'
import { RidealongError } from '../../shared/errors.ts'

const suiteStores = new WeakMap<RunnerTask, ArchiveStore>()

/** Tests of one name, as `test.for` may make, are told apart by their order. */
function titlesOf(task: RunnerTask): string[] {
  const titles = getNames(task).slice(1)
  const twins = (task.suite ?? task.file).tasks.filter(({ name }) => name === task.name)
  return twins.indexOf(task) > 0 ? [String(twins.indexOf(task) + 1), ...titles] : titles
}

/** What a suite's hooks have made or opened, its tests go on with. So they all have the suite's archive. */
function sharedStoreOf(task: RunnerTask): ArchiveStore | undefined {
  const above = task === task.file ? undefined : sharedStoreOf(task.suite ?? task.file)
  return above ?? (suiteStores.get(task)?.isInUse ? suiteStores.get(task) : undefined)
}

async function finishSuite(suite: RunnerTask, store: ArchiveStore): Promise<void> {
  if (!store.isInUse) return
  const tests = getTests(suite)
  const passed = [suite, ...tests].every(({ result }) => result?.state !== 'fail')
  const error = await store.check(passed)
  if (error) throw error
  if (!passed) return
  const named = (havePassed: boolean): string[] =>
    tests.filter(({ result }) => (result?.state === 'pass') === havePassed).map((it) => titlesOf(it).join(' > '))
  await store.stopRecording()
  await store.save({ passed: named(true), skipped: named(false) })
}

function suiteStoreOf(suite: RunnerTask, session: TestSession): ArchiveStore {
  const known = sharedStoreOf(suite) ?? suiteStores.get(suite)
  if (known) return known
  const store = new ArchiveStore(session, { file: suite.file.filepath, titles: titlesOf(suite), isSuite: true })
  suiteStores.set(suite, store)
  session.scope.defer(() => finishSuite(suite, store))
  return store
}

export function useArchive(
  session: TestSession,
  option: ReplayMode | undefined,
  task?: RunnerTask,
): TestArchive | undefined {
  const mode = replayModeOfRun() ?? option ?? 'off'
  session.options = { ...session.options, replay: mode } as TestSession['options']
  if (mode === 'off') return undefined
  if (task?.type === 'suite') return (session.archive = new TestArchive(session, mode, suiteStoreOf(task, session)))
  if (task) {
    const [shared, titles] = [sharedStoreOf(task), titlesOf(task)]
    const store = shared ?? new ArchiveStore(session, { file: task.file.filepath, titles })
    return (session.archive = new TestArchive(session, mode, store, shared && titles.join(' > ')))
  }
  const refusal = new RidealongError(
    'Unsupported',
    `with \`replay: '${mode}'\`, each spec has its archives, and what several specs share has none`,
    'Open the page in a test or in a hook, and not in a worker fixture. To sign in once, use the option `signIn`.',
  )
  session.archive = { open: () => Promise.reject(refusal) }
  return undefined
}
