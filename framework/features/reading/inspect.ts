import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { refFor, wayOf } from '../../driver/tab/refs.ts'
import { Target } from '../../driver/tab/target.ts'
import { hasCode, RidealongError } from '../../shared/errors.ts'
import type { Identity, Inspections, InspectionName } from '../../shared/protocol/inspections.ts'
import type { Query } from '../../shared/query.ts'

/** An advertisement that never loads must not hold up the reading of its page. */
const FRAME_MS = 1500
const MAX_DEPTH = 6

/** The keys of iframes that did not answer. They are asked again, but not waited for again. */
const silent = new Set<string>()

export async function inspect<N extends InspectionName>(
  target: Target,
  verb: string,
  name: N,
  args: Inspections[N][0],
  options?: TimeoutOptions,
): Promise<Inspections[N][1]> {
  const { found, secrets } = await target.send(verb, 'page.inspect', { name, args }, options)
  for (const secret of secrets) redactor.learn(secret)
  return found as Inspections[N][1]
}

/** The element with this key, in the document in which `source` ends. */
export function elementAt(source: Target, key: string): Target {
  return new Target(source.tab, [...wayOf(source.query), { by: 'ref', ref: refFor(source, key), key }], source.frame)
}

/** Reads the document of the iframe with this key. Gives the error if that cannot be done, as the rest still can. */
export async function inFrame<T>(
  source: Target,
  key: string,
  read: (inner: Target, options: TimeoutOptions) => Promise<T>,
): Promise<T | RidealongError> {
  if (source.query.filter((step) => step.by === 'frame').length >= MAX_DEPTH)
    return new RidealongError('Unsupported', `it is more than ${MAX_DEPTH} frames deep`)
  try {
    const found = await read(elementAt(source, key).extend({ by: 'frame' }), {
      timeout: silent.has(key) ? 1 : FRAME_MS,
    })
    silent.delete(key)
    return found
  } catch (error) {
    silent.add(key)
    if (error instanceof RidealongError && !hasCode(error, 'PageClosed', 'BrowserGone', 'TestEnded')) return error
    throw error
  }
}

export interface Identified extends Identity {
  /** This very element. */
  target: Target
}

/** Waits for the target's one element. The `query` is what a spec would use, from the top of the page. */
export async function identify(target: Target, verb: string, options?: TimeoutOptions): Promise<Identified> {
  const { tab, query, frame } = target
  const found = await inspect(target, verb, 'identify', { testIdAttribute: tab.options.testIdAttribute }, options)
  const way = wayOf(query)
  const iframe = way.length > 0 && (await identify(new Target(tab, way.slice(0, -1), frame), verb, options))
  const outer: Query = iframe ? [...iframe.query, { by: 'frame' }] : []
  return { ...found, query: [...outer, ...found.query], target: elementAt(target, found.key) }
}
