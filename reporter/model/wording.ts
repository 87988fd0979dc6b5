/** How a report's records are read and worded, alike in the terminal, the Markdown and the page. */
import type { Attempt, Outcome, SourceLocation, RequestRecord, StepRecord, TestSummary } from './model.ts'

export const OUTCOMES: readonly Outcome[] = ['failed', 'flaky', 'passed', 'skipped']

export const STEP_MARKS: Record<StepRecord['outcome'], string> = { passed: '✓', failed: '×', unfinished: '…' }

export function describePlace({ file, line }: SourceLocation): string {
  return line > 0 ? `${file}:${line}` : file
}

export function describeTest({ titles }: TestSummary): string {
  return titles.join(' › ')
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

/** `1 failed, 12 passed` */
export function describeCounts(tests: TestSummary[]): string {
  const counts = OUTCOMES.map((outcome) => [tests.filter((test) => test.outcome === outcome).length, outcome] as const)
  return counts.flatMap(([count, outcome]) => (count ? `${count} ${outcome}` : [])).join(', ') || 'no tests'
}

/** Whether requests and console output can be put down to a step. One that only looks on runs beside their real cause. */
export function isCause({ kind, title }: StepRecord): boolean {
  return kind === 'action' && !/^(?:wait|read) /.test(title)
}

export function isAsset({ type }: RequestRecord): boolean {
  return /^(?:script|stylesheet|image|font|media|other)$/.test(type)
}

/** Leaving a page aborts its requests, and browsers ask for an icon of their own accord: neither is a fault. */
export function isFailedRequest({ status = 0, failure, url }: RequestRecord): boolean {
  return (status >= 400 || (failure !== undefined && !/abort/i.test(failure))) && !url.endsWith('/favicon.ico')
}

/** The last `count`. Pages and calls go before assets: a missing picture is seldom why a test failed. */
export function failedRequestsOf({ requests }: Attempt, count: number): RequestRecord[] {
  const failed = requests.filter(isFailedRequest)
  const kept = failed.toSorted((a, b) => Number(isAsset(b)) - Number(isAsset(a))).slice(-count)
  return failed.filter((request) => kept.includes(request))
}

export function describeMissingShards(shards: string[]): string {
  return `no results from ${shards.length === 1 ? 'shard' : 'shards'} ${shards.join(', ')}`
}

export function describeAnswer({ method, status, failure, duration }: RequestRecord): string {
  if (method === 'CHANNEL') return ''
  return [status, failure].filter(Boolean).join(' ') || (duration === undefined ? 'pending' : 'done')
}

export function lastFailedAttempt(attempts: Attempt[]): Attempt | undefined {
  return attempts.findLast((attempt) => attempt.errors.length > 0)
}

/** The step that the attempt's error came from, or that was running when its time ran out. -1 if there is none. */
export function culpritOf({ steps, errors: [error] }: Attempt): number {
  if (!error) return -1
  // A spec may have caught the error of a step, so it is not enough that one failed.
  const summary = error.message.split('\n')[0]
  const threw = steps.findLastIndex((step) => step.error?.split('\n')[0] === summary)
  return threw >= 0 ? threw : steps.findLastIndex((step) => step.outcome === 'unfinished')
}

/** The last `count` steps up to the failure, without those of the hooks that came after it. */
export function stepsToFailure(attempt: Attempt, count: number): { omitted: number; steps: StepRecord[] } {
  const end = culpritOf(attempt) + 1 || (attempt.failedAfter ?? attempt.steps.length)
  const omitted = Math.max(0, end - count)
  return { omitted, steps: attempt.steps.slice(omitted, end) }
}

/** Without the origin, if that is the origin of `base`. */
export function shortUrl(url: string, base: string | undefined): string {
  const origin = /^\w+:\/\/[^/]+(?=\/)/.exec(base ?? '')?.[0]
  return origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url
}

export function siteOf({ requests, sights }: Attempt): string | undefined {
  return sights[0]?.label ?? requests[0]?.url
}
