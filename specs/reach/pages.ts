/** The path of a page with this HTML and these response headers. */
export function served(html: string, headers?: Record<string, string>) {
  return `/reach/page?${new URLSearchParams({ html, ...(headers && { headers: JSON.stringify(headers) }) })}`
}

/** The same path on the fixture server's other origin. */
export function elsewhere(baseURL: string | undefined, path: string) {
  return new URL(path, baseURL).href.replace('127.0.0.1', 'localhost')
}

export const STRICT = {
  'content-security-policy':
    "default-src 'none'; script-src 'nonce-n'; frame-src *; require-trusted-types-for 'script'; trusted-types 'none'",
}
