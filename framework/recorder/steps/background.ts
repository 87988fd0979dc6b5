/** Tells what a page does by itself from what a person made it do. */
import { generalizeSegment } from '../../features/traffic/match/volatile.ts'
import type { RequestEvent } from '../../shared/protocol/recording.ts'
import { splitVolatile } from '../../shared/tree/volatile.ts'

export { isAnalytics } from '../../features/traffic/match/analytics.ts'

/** A part of a URL that a server has made up. */
export function isGeneratedSegment(segment: string, keep: readonly string[] = []): boolean {
  if (segment.includes('redacted')) return true
  if (keep.includes(segment)) return false
  if (generalizeSegment(segment) !== segment) return true
  return splitVolatile(segment.replaceAll('_', '-')).some((piece) => piece.pattern)
}

/** The path as a glob, with a star for each id. */
function pathGlob(url: URL): string {
  return url.pathname
    .split('/')
    .map((segment) => (isGeneratedSegment(segment) ? '*' : segment.replace(/[*{}\\]/g, '\\$&')))
    .join('/')
}

export interface Call extends RequestEvent {
  t: number
  parsed: URL
  glob: string
  /** The same for each call of one endpoint. */
  endpoint: string
}

export function toCall(request: RequestEvent & { t: number }): Call | undefined {
  if (!URL.canParse(request.url)) return undefined
  const parsed = new URL(request.url)
  const glob = pathGlob(parsed)
  return { ...request, parsed, glob, endpoint: `${request.method} ${parsed.host}${glob} ${request.operation ?? ''}` }
}

/** Whether the times are those of a timer: mostly the same gap, and not the gaps between a person's actions. */
function isRhythmic(times: number[], actions: number[], delays: number[]): boolean {
  if (times.length < 3) return false
  const gaps = times.slice(1).map((time, i) => time - times[i]!)
  const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1]!
  const isRegular = gaps.filter((gap) => Math.abs(gap - usual) <= usual / 3).length >= 0.6 * gaps.length
  // A person who repeats an action has a rhythm too, but then each call has an action of its own, and keeps step with it.
  const spread = (values: number[]): number =>
    values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b))
  return isRegular && usual >= 50 && (new Set(actions).size < actions.length || spread(delays) > spread(gaps) + 50)
}

/** The endpoints that are polled. Each call comes with its step's index, the time since that, and whether that step can have caused it. */
export function polledEndpoints(calls: { call: Call; step: number; delay: number; prompt: boolean }[]): Set<string> {
  const byEndpoint = new Map<string, typeof calls>()
  for (const entry of calls) {
    if (!byEndpoint.get(entry.call.endpoint)?.push(entry)) byEndpoint.set(entry.call.endpoint, [entry])
  }
  const polled = new Set<string>()
  for (const [endpoint, all] of byEndpoint) {
    const unprompted = all.filter(({ prompt }) => !prompt).length
    const times = all.map(({ call }) => call.t).sort((a, b) => a - b)
    const steps = all.map(({ step }) => step)
    // Each step has asked for something else, as when a table is paged and sorted.
    const isAsked = [steps, all.map(({ call }) => call.parsed.search)].every(
      (each) => new Set<unknown>(each).size === all.length,
    )
    if (isAsked && unprompted === 0) continue
    if (
      unprompted >= 2 ||
      isRhythmic(
        times,
        steps,
        all.map(({ delay }) => delay),
      )
    )
      polled.add(endpoint)
  }
  return polled
}
