import { RidealongError } from '../../framework/shared/errors.ts'

/** The calls by which a worker's results, errors and console output reach every reporter. */
export const OUTPUT_CALLS = [
  'onCollected',
  'onTaskUpdate',
  'onUserConsoleLog',
  'onUnhandledError',
  'onTaskArtifactRecord',
]

/** Redaction hooks into parts of Vitest that are not public. Without one of them, no test may run. */
export function requireHooks(owner: object | undefined, names: string[]): asserts owner {
  const missing = names.find((name) => !owner || !Reflect.get(owner, name))
  if (!missing) return
  const cause = `this version of Vitest has no \`${missing}\`, so secrets cannot be kept out of its output`
  throw new RidealongError('VersionMismatch', cause, 'Update Ridealong, or go back to the Vitest that you had before.')
}
