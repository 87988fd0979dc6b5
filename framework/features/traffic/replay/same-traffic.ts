/** Whether a new recording says what the archive says already, so that its file can stay as it is. */
import { isUtf8 } from 'node:buffer'
import { REDACTED } from '../../../core/secrets/redactor.ts'
import { parseLoosely } from '../content/content.ts'
import { isAsset, type Recorded } from '../har/archive.ts'
import { type Accepts, isMatch, mismatches } from '../har/compare.ts'
import { areDrawnAlike, isSameMoment, timeIn } from '../match/made-up.ts'
import type { TrafficArchive } from './archive.ts'

/** They say which version of a thing this is, and nothing that its body does not. */
const VALIDATOR = /^(?:etag|last-modified)$/

function readable(data: string | Buffer): unknown {
  return typeof data === 'string' || isUtf8(data) ? parseLoosely(data.toString()) : data.toString('latin1')
}

/** Both have to be on one origin. Times that were read from the clock may differ, and ids that `source` does not name. */
export function isSameTraffic(before: TrafficArchive, now: TrafficArchive, source: string): boolean {
  const shift = now.time - before.time
  const clocks = { recorded: before.time, pageShift: shift, machineShift: shift }
  const accepts: Accepts = (then, word, name) => {
    if (source.includes(then) || source.includes(word)) return false
    const [first, second] = [timeIn(then), timeIn(word)]
    return first && second ? isSameMoment(first, second, clocks) : areDrawnAlike(then, word, name)
  }
  // What is known for a secret by now must not stay.
  const removed = (value: unknown): number => JSON.stringify(value).split(REDACTED).length
  const isAlike = (a: unknown, b: unknown): boolean =>
    isMatch(mismatches(a, b, '', accepts)) && removed(a) === removed(b)
  const gist = ({ url, test, context, status, gap, open, headers, body, response, items }: Recorded): unknown => [
    { test, context, status, gap, open, url: url.href, body },
    headers.filter(([name]) => !VALIDATOR.test(name)),
    items ? items.filter(({ timed }) => !timed).map(({ sent, data }) => [sent, readable(data)]) : readable(response),
  ]
  const isSame = (a: Recorded, b: Recorded): boolean =>
    a.method === b.method &&
    a.type === b.type &&
    (isAsset(a) ? a.url.href === b.url.href && a.response.equals(b.response) : isAlike(gist(a), gist(b)))
  const stateOf = ({ timezoneId, locale, storage, otherContexts, tests }: TrafficArchive): unknown =>
    JSON.parse(JSON.stringify({ timezoneId, locale, storage, otherContexts, tests }))

  // The writes and the pages keep their order. How often a page reads between them, or saves on a timer, is chance.
  const isStep = ({ writes, timed, type }: Recorded): boolean => (writes && !timed) || type === 'document'
  const [stepsBefore, steps] = [before.entries.filter(isStep), now.entries.filter(isStep)]
  const stepAt = (all: Recorded[], { time }: Recorded): number => all.findLastIndex((it) => it.time <= time)
  const isKnown = (entry: Recorded): boolean =>
    before.entries.some(
      (it) => (entry.timed || isAsset(entry) || stepAt(stepsBefore, it) <= stepAt(steps, entry)) && isSame(it, entry),
    )
  const isStill = (entry: Recorded): boolean => Boolean(entry.timed) || now.entries.some((it) => isSame(entry, it))
  return (
    isAlike(stateOf(before), stateOf(now)) &&
    steps.length === stepsBefore.length &&
    steps.every((step, index) => isSame(stepsBefore[index]!, step)) &&
    now.entries.every((entry) => isStep(entry) || isKnown(entry)) &&
    before.entries.every((entry) => isStep(entry) || isStill(entry))
  )
}
