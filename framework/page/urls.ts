import { RidealongError } from '../protocol/errors.ts'
import { quote } from '../protocol/text-pattern.ts'

/** A glob such as `**\/orders/*`, a whole URL, a path from `baseURL`, a RegExp or a test. */
export type UrlMatch = string | RegExp | ((url: URL) => boolean)

export function resolveUrl(url: string, baseURL: string | undefined): string {
  if (typeof url !== 'string') throw new RidealongError('InvalidArgument', `a URL is a string, not ${typeof url}`)
  // `localhost:3000` would parse as a URL whose scheme is `localhost`.
  if (/^(?:localhost|127\.0\.0\.1):\d/.test(url)) url = `http://${url}`
  if (URL.canParse(url, baseURL)) return new URL(url, baseURL).href
  throw new RidealongError(
    'InvalidArgument',
    `${quote(url)} is not a whole URL`,
    'Begin it with https://, or set the `baseURL` or `site` option.',
  )
}

/** Playwright's globs: `*` stops at a slash, `**` does not, `{a,b}` is either, and `?` is itself. */
export function globToRegExp(glob: string): RegExp {
  const source = glob.replace(
    /\\(.)|\/\*\*\/|\*\*|\*|\{([^{}]*)\}|[^\w]/gs,
    (token, escaped?: string, choices?: string) => {
      if (choices !== undefined)
        return `(?:${choices
          .split(',')
          .map((choice) => globToRegExp(choice).source.slice(1, -1))
          .join('|')})`
      if (token === '/**/') return '/(?:.*/)?'
      if (token === '**') return '.*'
      return token === '*' ? '[^/]*' : (escaped ?? token).replace(/[$()*+.?[\\\]^{|}]/, '\\$&')
    },
  )
  return new RegExp(`^${source}$`)
}

export function matchesUrl(url: string, match: UrlMatch, baseURL: string | undefined): boolean {
  if (typeof match === 'function') return match(new URL(url))
  if (match instanceof RegExp) return url.search(match) >= 0
  if (URL.canParse(match, baseURL) && new URL(match, baseURL).href === url) return true
  const relative = baseURL !== undefined && !match.startsWith('*') && !match.includes('://')
  const base = relative ? new URL(match.startsWith('/') ? '/' : '.', baseURL).href : ''
  return globToRegExp(base + (relative ? match.replace(/^\.?\//, '') : match)).test(url)
}

export function describeUrlMatch(match: UrlMatch): string {
  return typeof match === 'function'
    ? 'a URL that the function accepts'
    : typeof match === 'string'
      ? quote(match)
      : String(match)
}
