/**
 * Chrome neither reads nor writes its cache for a request with this header, and a server ignores it where no range is
 * asked for: https://www.rfc-editor.org/rfc/rfc9110#name-if-range
 */
export const UNCACHED = ['If-Range', '"uncached"'] as const
