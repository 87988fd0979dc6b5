import { RidealongError } from '../../shared/errors.ts'

export const REPLAY_MODES = ['off', 'record', 'api', 'all'] as const

/** Where a test's traffic comes from. See the option `replay`. */
export type ReplayMode = (typeof REPLAY_MODES)[number]

/** What `RIDEALONG_REPLAY` says, which wins over the option. */
export function replayModeOfRun(): ReplayMode | undefined {
  const given = process.env.RIDEALONG_REPLAY
  const mode = REPLAY_MODES.find((it) => it === given)
  if (mode || !given) return mode
  throw new RidealongError('InvalidOption', `RIDEALONG_REPLAY takes ${REPLAY_MODES.join(', ')}, not "${given}"`)
}
