import { basename } from 'node:path'
import { REDACTED } from '../../../core/secrets/redactor.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { UrlMatch } from '../../../shared/url-glob.ts'
import { loadArchive } from '../har/archive.ts'
import { Replay } from '../har/replay.ts'
import { describeExchange } from '../match/nearest.ts'
import { assertFields, requestMatcher } from '../match/request-match.ts'
import { divertRules, filterOf, type RuleContext } from './rule-kinds.ts'
import type { Rule } from './rules.ts'

export interface ReplayOptions {
  /** Only these requests come from the archive. By default, all. */
  url?: UrlMatch
  /** What becomes of a request that the archive lacks: it fails, or with `fallback` goes on. */
  notFound?: 'abort' | 'fallback'
}

export function replayRule(path: string, options: ReplayOptions, test: RuleContext): Rule {
  assertFields(options, ['url', 'notFound'], "replayHar's options")
  const { url, notFound = 'abort' } = options as ReplayOptions
  if (notFound !== 'abort' && notFound !== 'fallback')
    throw new RidealongError('InvalidArgument', `notFound is 'abort' or 'fallback', and not ${String(notFound)}`)
  const matcher = requestMatcher({ url })
  const replay = new Replay(loadArchive(path))
  const strict = notFound === 'abort'
  const filter = filterOf(matcher, 'net.replayHar()')
  const { catchAll } = matcher.url
  return {
    matcher,
    holds: true,
    intercepts: true,
    sealed: strict,
    // The block is for what cannot be held, such as a worker's socket.
    wire: strict
      ? [{ action: 'block', filter }, ...divertRules(matcher, true)]
      : divertRules(catchAll ? requestMatcher('*://**') : matcher, false),
    decide({ exchange }) {
      const answer = replay.answer(exchange)
      if (answer === 'failed') return { fail: 'net::ERR_FAILED' }
      // A cookie whose value was removed from the archive would replace the real one.
      const isUsable = ([name, value]: [string, string]): boolean =>
        !/^set-cookie$/i.test(name) || !value.includes(REDACTED)
      if (!('missing' in answer)) return { answer: { ...answer, headers: answer.headers.filter(isUsable) } }
      if (!strict) return { next: {} }
      const lack = `not in ${basename(path)}: ${answer.missing}`
      const reason = `${describeExchange(exchange).replace(/ pending$/, '')} is ${lack}`
      test.warn(`${reason}. Save the archive again, or replay only part of the site with { url }.`)
      return { fail: lack, pageMessage: reason }
    },
  }
}
