import { types } from 'node:util'
import { answeringAtOnce } from '../../core/options/arguments.ts'
import { RidealongError } from '../../shared/errors.ts'
import { quote } from '../../shared/text-pattern.ts'
import { type UrlMatch, globToRegExp, isUrlPattern } from '../../shared/url-glob.ts'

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

export function matchesUrl(url: string, match: UrlMatch, baseURL: string | undefined): boolean {
  if (typeof match === 'function') return answeringAtOnce(match)(new URL(url))
  if (isUrlPattern(match)) return match.test(url)
  if (types.isRegExp(match)) return url.search(match) >= 0
  if (typeof match !== 'string')
    throw new RidealongError(
      'InvalidArgument',
      `a URL to match is a glob, a RegExp or a function, and this is ${typeof match}`,
    )
  if (URL.canParse(match, baseURL) && new URL(match, baseURL).href === url) return true
  const relative = baseURL !== undefined && !match.startsWith('*') && !match.includes('://')
  const base = relative ? new URL(match.startsWith('/') ? '/' : '.', baseURL).href : ''
  return globToRegExp(base + (relative ? match.replace(/^\.?\//, '') : match)).test(url)
}

export function describeUrlMatch(match: UrlMatch): string {
  if (isUrlPattern(match)) return 'a URL that fits the pattern'
  return typeof match === 'function'
    ? 'a URL that the function accepts'
    : typeof match === 'string'
      ? quote(match)
      : String(match)
}
