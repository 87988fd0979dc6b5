import { types } from 'node:util'
import { answeringAtOnce } from '../../../core/options/arguments.ts'
import { redactor } from '../../../core/secrets/redactor.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { escapeRegex } from '../../../shared/escape-regex.ts'
import type { UrlFilter } from '../../../shared/protocol/net/wire.ts'
import { type UrlMatch, asInUrl, globSource, isUrlPattern } from '../../../shared/url-glob.ts'

export interface UrlPattern {
  label: string
  test(url: string): boolean
  /** For the page, which can read it: it matches at least what `test` does, and holds no secret. */
  hold: [source: string, flags: string]
  /** For the browser's rules. A function has none. */
  filter: UrlFilter | undefined
  /** It matches every URL. */
  catchAll: boolean
}

const EVERYTHING: UrlPattern['hold'] = ['', '']

/** With `wholeOnly`, as in Playwright, a glob has to cover the query too. */
export function urlPattern(match: UrlMatch = '**', wholeOnly = false): UrlPattern {
  if (isUrlPattern(match)) return { ...urlPattern(({ href }) => match.test(href)), label: 'a URLPattern' }
  if (typeof match === 'function') {
    const accepts = answeringAtOnce(match)
    const test = (url: string): boolean => URL.canParse(url) && accepts(new URL(url))
    return { label: 'a function of the URL', test, hold: EVERYTHING, filter: undefined, catchAll: false }
  }
  if (types.isRegExp(match)) {
    const regex = new RegExp(match.source, match.flags.replace(/[gy]/g, ''))
    const label = String(regex)
    return {
      label,
      test: (url) => regex.test(url),
      hold: isPublic(regex.source.replaceAll('\\', '')) ? [regex.source, regex.flags] : EVERYTHING,
      filter: { regex: `^.*(?:${regex.source.replaceAll('\\/', '/')}).*$`, ignoreCase: regex.ignoreCase, label },
      catchAll: /^\^?\.[*+]?\$?$/.test(regex.source),
    }
  }
  if (typeof match !== 'string' || match === '') {
    throw new RidealongError(
      'InvalidArgument',
      `a URL to match is a glob, a path or a RegExp, and this is ${match === '' ? 'empty' : typeof match}`,
    )
  }
  const source = trafficGlob(match)
  const regex = new RegExp(`^${source}$`)
  const beforeQuery = match.replace(/\?[^}]*$/, '')
  const tail = wholeOnly ? '(#.*)?$' : '([?#].*)?$'
  return {
    label: match,
    test: (url) =>
      regex.test(url) ||
      (!wholeOnly && (regex.test(url.replace(/\?.*/, '')) || (beforeQuery !== match && regex.test(asWritten(url))))),
    hold: isPublic(beforeQuery) ? [`^${trafficGlob(beforeQuery)}${beforeQuery === match ? '$' : ''}`, ''] : EVERYTHING,
    filter: {
      regex: `^${source}${tail}`,
      ignoreCase: false,
      tail: shortened(match, tail),
      plain: plainFilter(match),
      label: match,
    },
    catchAll: /^\*+(?:\/\*+)?$/.test(match),
  }
}

/** Matches `url` and nothing else. */
export function exactFilter(url: string): UrlFilter {
  return { regex: `^${escapeRegex(url)}(#.*)?$`, ignoreCase: false, plain: `|${url.replace(/[|^]/g, '*')}`, label: url }
}

/** With the escapes in its query undone that a person would not write. */
function asWritten(url: string): string {
  return url.replace(/\?.*/, (query) =>
    query.replaceAll('+', '%20').replace(/%(?!2[0356]|3D|7F)[2-7][\dA-F]/gi, decodeURIComponent),
  )
}

function isPublic(text: string): boolean {
  return redactor.text(text) === text
}

/** Only what follows the last wildcard, and not much of that. */
function shortened(glob: string, tail: string): string | undefined {
  const literal = glob.split(/[*{}\\]/).findLast((part) => part.length >= 8)
  return literal && `^.*${escapeRegex(asInUrl(literal).slice(-40))}${glob.endsWith(literal) ? tail : '.*$'}`
}

function plainFilter(glob: string): string | undefined {
  if (/[{\\|^]/.test(glob)) return undefined
  return `${/^\w+:/.test(glob) ? '|' : ''}${asInUrl(glob).replace(/\*+/g, '*')}${glob.endsWith('*') ? '' : '^'}`
}

/** A glob for traffic needs no origin, and one that starts with `*` stands for any. */
function trafficGlob(given: string): string {
  const glob = given.replace(/^\.\//, '').replace(/^\*(?!\*)/, '**')
  if (glob.startsWith('/')) return `[a-z]+://[^/]+${globSource(glob)}`
  return glob.startsWith('*') || glob.includes('://') ? globSource(glob) : `.*/${globSource(glob)}`
}
