import { hasCode, RidealongError } from '../../protocol/errors.ts'
import type { TimeoutOptions } from '../page-options.ts'
import type { Target } from '../target.ts'

export interface StableOptions extends TimeoutOptions {
  /** For how long nothing may change, in milliseconds. By default 200. */
  quiet?: number
}

const QUIET_MS = 200

export function waitForStable(target: Target, { quiet = QUIET_MS, ...options }: StableOptions = {}): Promise<void> {
  return target.step('wait for a stable', async () => {
    if (typeof quiet !== 'number' || !(quiet >= 0))
      throw new RidealongError('InvalidArgument', `quiet is a number of milliseconds, not ${String(quiet)}`)
    await target.send('get a stable view of', 'page.settle', { quiet }, options)
  })
}

/** For a caller that goes on either way. Gives the reason if the page has not come to rest. */
export async function giveTimeToSettle(target: Target, options: Required<StableOptions>): Promise<string | undefined> {
  try {
    await waitForStable(target, options)
    return undefined
  } catch (error) {
    if (hasCode(error, 'Timeout')) return error.message.split('\n')[1]?.trim()
    throw error
  }
}
