import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { refFor } from '../../driver/tab/refs.ts'
import type { Target } from '../../driver/tab/target.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Located, Spot, Survey } from '../../shared/protocol/inspections.ts'
import { describeQuery, type Query } from '../../shared/query.ts'
import { inFrame, inspect } from './inspect.ts'

/** What a page has, as `page.recon()` returns it. */
export type Recon = Survey<Located>

export interface ReconOptions extends TimeoutOptions {
  /** The most elements to list for one document. By default 200. */
  limit?: number
}

const VERB = 'survey'
const LIMIT = 200
const JOINED = ['headings', 'navigation', 'elements', 'forms', 'landmarks', 'overlays', 'frames'] as const

/** `way` is how a spec would reach the target's document. */
async function surveyFrom(target: Target, way: Query, limit: number, options?: TimeoutOptions): Promise<Recon> {
  const { testIdAttribute } = target.tab.options
  const budget = target.tab.timeoutOf(options) / 2
  const own = await inspect(target, VERB, 'recon', { limit, budget, testIdAttribute }, options)
  const locate = <T extends Spot>({ key, query, ...rest }: T): Omit<T, keyof Spot> & Located => ({
    ...rest,
    ref: refFor(target, key),
    locator: describeQuery([...way, ...query], 'page'),
  })
  const recon: Recon = {
    ...own,
    elements: own.elements.map(locate),
    forms: own.forms.map(({ fields, submit, ...form }) => ({
      ...form,
      fields: fields.map(locate),
      ...(submit && { submit: locate(submit) }),
    })),
    landmarks: own.landmarks.map(locate),
    overlays: own.overlays.map(locate),
    frames: own.frames.map(locate),
  }

  const inners = own.frames.map(({ key, query }) =>
    inFrame(target, key, (inner, patience) => surveyFrom(inner, [...way, ...query, { by: 'frame' }], limit, patience)),
  )
  for (const inner of await Promise.all(inners)) {
    if (inner instanceof Error) continue
    for (const list of JOINED) (recon[list] as object[]).push(...inner[list])
    recon.omitted += inner.omitted
    recon.captchas.push(...inner.captchas.filter(({ name }) => !recon.captchas.some((known) => known.name === name)))
  }
  return recon
}

export function recon(
  target: Target,
  { limit = LIMIT, ...options }: ReconOptions = {},
  way: Query = [],
): Promise<Recon> {
  return target.step(VERB, async () => {
    if (!Number.isInteger(limit) || limit < 0)
      throw new RidealongError('InvalidArgument', `limit is a whole number from 0 up, not ${String(limit)}`)
    return { ...(await surveyFrom(target, way, limit, options)), url: target.tab.url }
  })
}
