import { redactor } from '../../../core/secrets/redactor.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { parseJson } from '../../../shared/json.ts'
import type { UrlMatch } from '../../../shared/url-glob.ts'
import type { StreamItem } from '../capture/stream-item.ts'
import { assertFields, isAboutText, type Matcher } from './request-match.ts'
import { type Difference, isPlainObject, show, subsetDifferences } from './subset.ts'
import { type UrlPattern, urlPattern } from './url-pattern.ts'

export interface EventMatch {
  /** The URL of the stream. By default any. */
  url?: UrlMatch
  /** The event's type. By default any. */
  event?: string | RegExp
  /** The event's id. By default any. */
  id?: string | RegExp
  /** A subset of the JSON, or the whole text. */
  data?: unknown
}

export interface MessageMatch {
  /** A WebSocket's. */
  url?: UrlMatch
  /** A BroadcastChannel's name. */
  channel?: string | RegExp
  /** Whether the page sent it or received it. By default either. */
  direction?: 'sent' | 'received'
  /** A subset of the JSON, the whole text, or the bytes. */
  data?: unknown
}

export interface ItemMatcher extends Matcher<StreamItem> {
  readonly fields: EventMatch & MessageMatch
  readonly url: UrlPattern
}

const FIELDS = { event: ['url', 'event', 'id', 'data'], message: ['url', 'channel', 'direction', 'data'] }
/** Socket.IO puts its packet type, a namespace and an id before the JSON. */
const SOCKET_IO_PREFIX = /^4\d(?:\/[^,]*,)?\d*(?=[[{])/

export function itemMatcher(kind: 'event' | 'message', fields: EventMatch & MessageMatch = {}): ItemMatcher {
  assertFields(fields, FIELDS[kind], `${kind === 'event' ? 'an' : 'a'} ${kind} match`)
  const { url: given, data, ...plain } = fields as EventMatch & MessageMatch
  if (![undefined, 'sent', 'received'].includes(plain.direction)) {
    throw new RidealongError(
      'InvalidArgument',
      `a direction is 'sent' or 'received', as the page sees it, and not ${show(plain.direction)}`,
    )
  }
  const url = urlPattern(given)
  const wanted = Object.entries(plain).filter(([, value]) => value !== undefined)
  return {
    fields,
    url,
    get label() {
      return Object.keys(fields).length > 0 ? show(fields, 300) : `any ${kind}`
    },
    differences(item, all) {
      const found = wanted.flatMap(([key, value]) => subsetDifferences(value, item[key as keyof typeof plain], key))
      if (given !== undefined && !(item.source && url.test(item.url))) {
        found.unshift({ path: 'url', explain: () => `does not match ${redactor.text(url.label)}` })
      }
      return data === undefined || (found.length > 0 && !all) ? found : [...found, ...dataDifferences(data, item)]
    },
  }
}

function dataDifferences(expected: unknown, { raw, data, gap }: StreamItem): Difference[] {
  if (gap) return [{ path: 'data', open: 'gap', explain: () => `cannot be compared: ${gap}` }]
  const found = subsetDifferences(expected, data, 'data', typeof data === 'string')
  if (found.length === 0 || typeof raw !== 'string') return found
  if (isAboutText(expected)) return subsetDifferences(expected, raw, 'data')
  const wantsJson =
    Array.isArray(expected) ||
    isPlainObject(expected) ||
    /^(?:Array|Object)Containing/.test(expected?.constructor?.name ?? '')
  return wantsJson && SOCKET_IO_PREFIX.test(raw)
    ? subsetDifferences(expected, parseJson(raw.replace(SOCKET_IO_PREFIX, '')), 'data')
    : found
}
