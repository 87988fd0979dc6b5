import { redactor } from '../../../core/secrets/redactor.ts'
import type { Exchange } from '../capture/exchange.ts'
import type { StreamItem } from '../capture/stream-item.ts'
import type { Matcher } from './request-match.ts'
import { type Difference, show } from './subset.ts'

const SHOWN = 3
const LOOKED_AT = 5000

/** A page chooses its URLs, and a terminal obeys control characters. */
export function printable(text: string, length: number): string {
  const clean = redactor.text(text).replace(/\p{Cc}/gu, '\ufffd')
  return clean.length > length ? `${clean.slice(0, length)}…` : clean
}

/** Redacted: `POST http://localhost:3000/api/orders 201`. */
export function describeExchange({ method, url, operation, status, failure, state }: Exchange): string {
  const outcome = [status, failure ?? (status === undefined && state === 'pending' ? 'pending' : undefined)]
  return printable([method, printable(url, 160), operation, ...outcome].filter(Boolean).join(' '), 500)
}

export function describeItem({ source, channel, event, direction, url, data }: StreamItem): string {
  const what = source && source.type !== 'websocket' ? event : direction
  return `${printable(`${what} on ${channel === undefined ? url : `channel ${channel}`}`, 160)}: ${show(data, 100)}`
}

/** The items that come closest to a match, each with the fields that differ. */
export function nearest<T extends { url: string }>(
  items: readonly T[],
  matcher: Matcher<T> & { url: { label: string } },
  describe: (item: T) => string,
): string[] {
  const wanted = matcher.url.label.replace(/^\w+:\/\/[^/]*/, '')
  const distance = (item: T, { path, open }: Difference): number => {
    if (path !== 'url') return open ? 0.5 : path === 'method' ? 3 : 1
    return 30 - 20 * likeness(wanted, item.url.replace(/^\w+:\/\/[^/]*|\?.*/g, ''))
  }
  const ranked = items
    .slice(-LOOKED_AT)
    .map((item) => ({ item, differences: matcher.differences(item, true) }))
    .map((it) => ({ ...it, score: it.differences.reduce((sum, one) => sum + distance(it.item, one), 0) }))
    .sort((a, b) => a.score - b.score)
  const isOnUrl = ({ differences }: (typeof ranked)[0]): boolean => differences.every(({ path }) => path !== 'url')
  return (ranked.some(isOnUrl) ? ranked.filter(isOnUrl) : ranked)
    .slice(0, SHOWN)
    .flatMap(({ item, differences }) => [
      `  ${describe(item)}`,
      ...differences
        .slice(0, differences[0]?.path === 'url' ? 1 : 5)
        .map((it) => `    ${printable(it.path, 100)}: ${it.explain()}`),
    ])
}

/** From 0 to 1, by the pairs of letters that the two texts share. */
export function likeness(one: string, other: string): number {
  const [a, b] = [new Set(pairsOf(one)), new Set(pairsOf(other))]
  return (2 * [...a].filter((pair) => b.has(pair)).length) / (a.size + b.size || 1)
}

function pairsOf(text: string): string[] {
  return Array.from(text.slice(1, 200), (char, index) => text.charAt(index) + char)
}
