import type { TimeoutOptions } from '../../core/options/page-options.ts'
import type { Target } from '../../driver/tab/target.ts'
import { formatDuration, hasCode, RidealongError } from '../../shared/errors.ts'
import type { UrlMatch } from '../../shared/url-glob.ts'
import type { Exchange } from '../traffic/capture/exchange.ts'
import { urlPattern } from '../traffic/match/url-pattern.ts'
import { networkOf } from '../traffic/network.ts'
import { describeBusy, watch } from '../traffic/waiting.ts'

export interface StableOptions extends TimeoutOptions {
  /** For how long nothing may change, in milliseconds. By default 200. */
  quiet?: number
  /** Requests that are not waited for, such as a long poll. */
  ignore?: UrlMatch | UrlMatch[]
}

const VERB = 'get a stable view of'
const QUIET_MS = 200
/** A page has this long to draw an answer that has just come. */
const DRAW_MS = 50
const AWAITED = ['document', 'fetch', 'xhr', 'script', 'stylesheet']

/** Requests that began before `since` are not waited for. */
export function waitForStable(target: Target, options: StableOptions = {}, since = 0): Promise<void> {
  const { tab } = target
  return target.step('wait for a stable', async () => {
    const { quiet = QUIET_MS, ignore = [] } = options
    if (typeof quiet !== 'number' || !(quiet >= 0))
      throw new RidealongError('InvalidArgument', `quiet is a number of milliseconds, not ${String(quiet)}`)
    const network = networkOf(tab)
    const ignored = [ignore].flat().map((url) => urlPattern(url))
    const counts = ({ tab: from, type, start, url }: Exchange): boolean =>
      from === tab.id && start >= since && AWAITED.includes(type) && !ignored.some(({ test }) => test(url))
    const inFlight = (): Exchange[] => [...network.log.inFlight].filter(counts)
    const timeout = tab.timeoutOf(options)
    const deadline = Date.now() + timeout

    for (let left = timeout; ; left = Math.max(deadline - Date.now(), quiet + DRAW_MS)) {
      await target.send(VERB, 'page.settle', { quiet }, { timeout: left })
      const isFresh = (it: Exchange): boolean => counts(it) && Date.now() - (it.endedAt ?? 0) < Math.min(DRAW_MS, quiet)
      const open = inFlight()
      if (open.length === 0 && !network.log.requests.some(isFresh)) return
      await watch(network, () => open.every((it) => !network.log.inFlight.has(it)) || undefined, deadline)
      if (Date.now() < deadline) continue
      const summary = `could not ${VERB} ${target.description} within ${formatDuration(timeout)}`
      throw new RidealongError('Timeout', summary, ...describeBusy(inFlight()))
    }
  })
}

/** For a caller that goes on either way. Gives the reason if the page has not come to rest. */
export async function giveTimeToSettle(
  target: Target,
  options: StableOptions,
  since = Date.now(),
): Promise<string | undefined> {
  try {
    await waitForStable(target, options, since)
    return undefined
  } catch (error) {
    if (!hasCode(error, 'Timeout')) throw error
    const [, cause = '', detail = ''] = error.message.split('\n').map((line) => line.trim())
    return cause.endsWith(':') ? `${cause} ${detail}` : cause
  }
}
