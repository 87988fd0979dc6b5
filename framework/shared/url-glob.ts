import { RidealongError } from './errors.ts'
import { escapeRegex } from './escape-regex.ts'

/** A glob such as `**\/orders/*`, a whole URL, a path, a RegExp, a `URLPattern` or a test of the URL. */
export type UrlMatch = string | RegExp | UrlPatternLike | ((url: URL) => boolean)

/** Node 20 has no `URLPattern`, so a spec may bring its own. */
interface UrlPatternLike {
  /** The pattern for a URL's path. */
  readonly pathname: string
  /** Whether a URL fits. */
  test(url: string): boolean
}

export function isUrlPattern(match: unknown): match is UrlPatternLike {
  const { pathname, test } = Object(match) as Partial<UrlPatternLike>
  return typeof pathname === 'string' && typeof test === 'function'
}

/** As `encodeURI`, which throws on half a surrogate pair. */
export function percentEncode(text: string): string {
  return encodeURI(text.replace(/\p{Cs}/gu, '\ufffd'))
}

export function asInUrl(text: string): string {
  return text.replace(/[^!-~]+/gu, percentEncode)
}

/** Playwright's globs: `*` stops at a slash, `**` does not, `{a,b}` is either, and `?` is itself. Also valid for RE2. */
export function globSource(given: string): string {
  const glob = asInUrl(/^\w+:\/\/[^/*]+$/.test(given) ? `${given}/` : given)
  let depth = 0
  const source = glob.replace(/\\.|\/\*\*+\/|\*+|[^]/g, (token) => {
    if (token.startsWith('\\')) return escapeRegex(token.slice(1))
    if (token.includes('*')) return token === '*' ? '[^/]*' : token.startsWith('/') ? '/(?:.*/)?' : '.*'
    if (token === '{' || (token === '}' && depth > 0)) {
      depth += token === '{' ? 1 : -1
      return token === '{' ? '(?:' : ')'
    }
    return token === ',' && depth > 0 ? '|' : escapeRegex(token)
  })
  if (depth > 0)
    throw new RidealongError(
      'InvalidArgument',
      `the glob ${given} has a { that is not closed`,
      'Write \\{ for the character itself.',
    )
  return source
}

export function globToRegExp(glob: string): RegExp {
  return new RegExp(`^${globSource(glob)}$`)
}
