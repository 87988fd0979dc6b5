import { escapeRegex } from './escape-regex.ts'

/**
 * Whether `url` is on one of the `allowed` origins. In an entry, `*.` stands for any subdomain and `:*` for any port,
 * and an entry with no scheme allows both http and https.
 */
export function isAllowedOrigin(url: string, allowed: string[] | undefined): boolean {
  if (!allowed || url.startsWith('about:')) return true
  const origin = URL.canParse(url) ? new URL(url).origin : url
  return allowed.some((entry) => {
    const pattern = escapeRegex(
      entry
        .toLowerCase()
        .replace(/\/$/, '')
        .replace(/^(https:\/\/.*):443$|^(http:\/\/.*):80$/, '$1$2'),
    )
      .replace(/:\\\*$/, '(?::\\d+)?')
      .replaceAll('\\*', '[^/:]+')
    return new RegExp(`^${entry.includes('://') ? '' : 'https?://'}${pattern}$`).test(origin)
  })
}
