import type { Page } from 'ridealong'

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

/** What the browser itself says, through the getter of another frame, which answers truly for any other document. */
export function isReallyHidden(page: Page) {
  return page.evaluate(() => {
    const iframe = document.documentElement.appendChild(document.createElement('iframe'))
    const { prototype } = (iframe.contentWindow as typeof window).Document
    const hidden = Reflect.get(prototype, 'hidden', document)
    iframe.remove()
    return hidden
  })
}

/** For `expect.poll`, which would give up after a second. */
export const PATIENT = { timeout: 20_000 }
