export const UUID = '[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}'
const DATE_TIME = '\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]+(?:Z|[+-][\\d:]+)?'
const VOLATILE = new RegExp(`^(?:${UUID}|${DATE_TIME}|1\\d{9}(?:\\d{3})?|0\\.\\d{8,})$`, 'i')
const ID_WITHIN = new RegExp(`${UUID}|(?<![a-z\\d])(?=[a-f]*\\d)[\\da-f]{8,}(?![a-z\\d])|(?<=[a-z][_-])\\d+$`, 'gi')

const MEASURE =
  /(?:page|size|limit|offset|skip|take|top|first|last|count|min|max|year|month|days?|status|version|qty|quantity|^v)\]?$/i

/** A value that is new each time the page runs: a UUID, a time, a random number. */
export function isVolatile(value: string): boolean {
  return VOLATILE.test(value)
}

/** Letters and digits mixed as no word has them: a nanoid, a ULID, the tail of `cus_NffrFeUfNV2Hib`. */
function looksGenerated(text: string): boolean {
  if (!/^[\w-]{8,}$/.test(text)) return false
  if (/^[\dA-Z]{12,}$/.test(text)) return /\d/.test(text)
  const switches = text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])|[A-Z]{2}(?=[a-z])/g)?.length ?? 0
  const readsAsWords = /^(?:(?:[A-Z][a-z]+|[a-z]{2,})(?![a-z])|\d{1,2}(?![\da-z])|[_-])+$/.test(text.slice(0, 60))
  return !readsAsWords && switches >= Math.min(4, text.length / 3)
}

/** One part of a path, with `:id` for whatever names a record. */
export function generalizeSegment(segment: string): string {
  const [, stem = '', extension = ''] = /^(.*?)(\.[a-z]{2,5})?$/s.exec(segment) ?? []
  if (/^\d+$/.test(stem) || isVolatile(stem)) return `:id${extension}`
  const replaced = stem.replace(ID_WITHIN, ':id')
  return (replaced === stem && looksGenerated(stem) ? ':id' : replaced) + extension
}

/** A number is an id, as in `order=1001`, unless its name says otherwise, as in `page=2`. */
export function generalizeParameter(name: string, value: string): string {
  if (value !== '' && /^(?:id|_|t|ts|cb|nonce|sid)$|[_-]id$|[a-z]I[dD]$/.test(name)) return ':id'
  return /^\d{1,5}$/.test(value) && MEASURE.test(name) ? value : generalizeSegment(value)
}

export function isLoopback(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname)
}
