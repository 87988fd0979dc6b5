import { readFileSync } from 'node:fs'
import { extensionVersion } from '../../core/files/package-files.ts'
import { describeLastLook, lastLook } from '../../core/secrets/last-look.ts'
import type { Exchange } from './capture/exchange.ts'
import { toHar, writeHar } from './har/write.ts'
import { fetchLateBodies, keepForArchive } from './late-bodies.ts'
import { type RequestMatch, requestMatcher } from './match/request-match.ts'
import type { Network } from './network.ts'

/** How long a save waits for the answers that are under way. */
const SETTLE_MS = 2000

/** From now on, keeps each document and asset as the page got it. The pages' next steps wait until that is so. */
export function keepBodies(network: Network, match?: RequestMatch): void {
  const matcher = requestMatcher(match)
  network.log.on(
    'end',
    (exchange) => matcher.differences(exchange).length === 0 && void keepForArchive(network, exchange),
  )
  network.intercept().catch(network.fail)
}

/** A replay of part of the traffic meets these as they are. */
function textsOf({ url, responseBody, rendered = '' }: Exchange): string[] {
  return [url, responseBody.state === 'whole' ? responseBody.text() : rendered]
}

export async function saveHar(network: Network, path: string, match?: RequestMatch): Promise<void> {
  const { log } = network
  const matcher = requestMatcher(match)
  const fits = (exchange: Exchange): boolean => matcher.differences(exchange).length === 0
  const settled = (): true | undefined => ![...log.open].some((it) => !it.isStream && fits(it)) || undefined
  await log.changed.until(settled, Date.now() + SETTLE_MS)
  network.capture.unparkAll()
  const exchanges = log.requests.filter(fits)
  await fetchLateBodies(network, exchanges)
  const { specFile } = network.scope
  const look = lastLook(
    { har: toHar(exchanges, log, extensionVersion() ?? '') },
    {
      keep: specFile === undefined ? [] : [readFileSync(specFile, 'utf8')],
      live: log.requests.filter((it) => !fits(it)).flatMap(textsOf),
    },
  )
  await writeHar(path, look.written.har)
  const notes = describeLastLook(look)
  if (notes.length > 0) console.log([`Ridealong: saved ${path}`, ...notes].join('\n'))
}

/** Saves when the test ends, while its pages are still open. */
export function recordHar(network: Network, path: string, match?: RequestMatch): void {
  keepBodies(network, match)
  network.scope.defer(() => saveHar(network, path, match))
}
