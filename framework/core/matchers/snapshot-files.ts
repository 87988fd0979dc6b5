import { readFile } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, normalize } from 'node:path'
import { chai, Snapshots, type MatcherState } from 'vitest'
import { RidealongError } from '../../shared/errors.ts'
import { migrated } from '../options/playwright-config.ts'
import type { MatcherCall } from './define.ts'

/** Vitest's rules: `new` writes what is missing, `all` (`-u`) also what differs, and `none` (CI) nothing. */
export function updateMode(state: MatcherState): 'new' | 'all' | 'none' {
  const mode = state.snapshotState.snapshotUpdateState
  // In Playwright, a test whose baseline is missing does not pass.
  return mode === 'new' && migrated.project ? 'none' : mode
}

/** What to do about a missing baseline. `remedy` is for Vitest's rules. */
export function howToWrite(remedy: string): string {
  return migrated.project
    ? 'Run the test with -u to have it written, and commit it.'
    : `None is written in CI. ${remedy}`
}

export function snapshotFolder(spec: string): string {
  return join(dirname(spec), '__snapshots__', basename(spec))
}

/** `__snapshots__/<spec file>/<name>`, beside the spec. */
export function snapshotPath(state: MatcherState, name: string): string {
  if (isAbsolute(name) || normalize(name).startsWith('..')) {
    throw new RidealongError('InvalidArgument', `the snapshot name "${name}" leads out of the spec's snapshot folder`)
  }
  return join(snapshotFolder(state.task?.file.filepath ?? state.testPath ?? ''), name)
}

export async function readSnapshot(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(path)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}

/** Has Vitest write `text` as the matcher's first argument, in the spec itself. `old` is what stands there now. */
export function writeInlineSnapshot(
  { state, site }: MatcherCall<unknown>,
  text: string,
  old: string | undefined,
): void {
  // Vitest finds the place to write in this error's stack: the frame that is one below a function of this name.
  const stack = ['Error', '    at __INLINE_SNAPSHOT_OFFSET_1__ (/ridealong.js:1:1)', ...site.frames].join('\n')
  chai.util.flag(state.assertion, 'error', Object.assign(new Error(), { stack }))
  const adapter = {
    name: 'ridealong',
    capture: () => text,
    render: () => `\n${text}\n`,
    parseExpected: (source: string) => source,
    match: () => ({ pass: false, resolved: `\n${text}\n` }),
  }
  void Snapshots.toMatchDomainInlineSnapshot.call(state, adapter, text, old)
}
