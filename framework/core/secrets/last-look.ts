/**
 * The last look at an archive or a recording. A random string that the redactor has left may be an id, or a key under a
 * name that says nothing. It gets a stand-in where a replay cannot tell the difference, and is listed where it could.
 */
import { isUuid, randomStringsIn } from '../../shared/random-strings.ts'
import { plainestReading } from './decodings.ts'
import { replacerOf, standInFor, StringFinder } from './stand-ins.ts'
import { rewriteWritten, type Source, type Written } from './written-texts.ts'

export type { Written }

export interface LastLookOptions {
  /** Texts that are not rewritten, such as the spec's source. What they spell out keeps its value. */
  keep?: readonly string[]
  /** What a replay takes from the live site, as it is not in the archive. What it holds keeps its value too. */
  live?: readonly string[]
  /** Whether replay copes with another value of a string that the page sent first. By default, for a random UUID. */
  isMadeUp?: (value: string) => boolean
}

/** A random string that is written as it was. */
export interface KeptString {
  /** Its first characters. The list is printed, so it never has the whole. */
  start: string
  place: string
  why: string
}

export interface LastLook<T> {
  /** A copy of what was given, with the stand-ins. */
  written: T
  /** Puts the same stand-ins into another text. */
  replace: (text: string) => string
  replaced: number
  kept: KeptString[]
}

interface Sighting {
  first: Source
  roles: Set<Source['role']>
  /** Something of it is encoded, or it is too long for an id. */
  isOpaque?: boolean
  isLive?: boolean
}

/** Longer strings are mostly content, which the page decodes. */
const MAX_ID = 200
/** How much of a commit's or an order's id a page shows. */
const SHORT_ID = 7
/** A data URL, a hash that the browser checks, a form's boundary, and how pictures, PDFs and fonts begin in base64. */
const CONTENT = /(?:base64,|\bsha(?:256|384|512)-|FormBoundary|"(?:iVBOR|\/9j\/|R0lGO|UklGR|JVBER|d09G))[\w+/=-]+/g
/** In a page's own markup and scripts: the outline of a drawing, a number in hex, and the name of a method that is called. */
const SOURCE = /\sd=["'][Mm][\d\s.,+a-zA-Z-]*|\b0x[\da-fA-F]{1,16}\b|(?<=[\w)\]]\.)[A-Za-z_]\w{15,60}(?=\()/g
/** These only look random, and a page needs them as they are. */
const REGULAR = [
  /^-?\d+e(?:[+-]?\d{1,3})?$/i, // the end of a number such as 3.3333333333333334e-8
  /abcdefghijklmnop|^0123456789abcdef$|^(.)\1+$/i, // an alphabet, or one character over and over
  /^(?=.*[mlhvsqtz]|.*-\d{1,3}(?!\w))[\dmlhvcsqtaz-]+$/i, // part of an SVG path outside its `d="…"`
  /YYYY.?MM/i, // a date's format
]
const FIELD = /([A-Za-z_][\w-]{0,40})["']?\s?[:=]\s?\[?["']?[A-Za-z_-]*$/

function textInside(value: string): string | undefined {
  const decoded = Buffer.from(value, 'base64').toString()
  return /^[\P{C}\s]+$/u.test(decoded) && !decoded.includes('\ufffd') ? decoded : undefined
}

function survey(written: Written): { sightings: Map<string, Sighting>; texts: [string, Source][] } {
  const texts: [string, Source][] = []
  rewriteWritten(written, (text, source) => {
    if (text.length >= 16) texts.push([source.role === 'code' ? text : plainestReading(text).text, source])
    return text
  })
  const sightings = new Map<string, Sighting>()
  const read = (whole: string, source: Source, isEncoded: boolean): void => {
    const text = whole.replace(CONTENT, '').replace(SOURCE, '')
    for (const { value, index } of randomStringsIn(text, { bare: true })) {
      if (REGULAR.some((pattern) => pattern.test(value))) continue
      const before = text.slice(Math.max(0, index - 60), index)
      const first = isEncoded ? source : { ...source, name: FIELD.exec(before)?.[1] ?? source.name }
      const inside = textInside(value)
      if (inside !== undefined) read(inside, first, true)
      else if (!sightings.has(value)) sightings.set(value, { first, roles: new Set() })
      if (inside === undefined && (isEncoded || value.length > MAX_ID)) sightings.get(value)!.isOpaque = true
    }
  }
  // What is only set aside says nothing of where a string came from.
  const order = ({ role, time }: Source): number => (role === 'aside' ? Number.MAX_VALUE : Math.min(time, 1e300))
  texts.sort(([, a], [, b]) => (order(a) === order(b) ? 0 : order(a) - order(b)))
  for (const [text, source] of texts) if (source.role !== 'code') read(text, source, false)
  return { sightings, texts }
}

function reasonToKeep(
  value: string,
  { first, roles, isOpaque, isLive }: Sighting,
  { keep = [], isMadeUp = (it) => isUuid(it) && it[14] === '4' }: LastLookOptions,
): string | undefined {
  if (roles.has('step')) return 'a step names it'
  if (keep.some((text) => text.includes(value.slice(0, SHORT_ID)))) return 'the spec names it'
  if (roles.has('code')) return 'the front end has it too'
  if (isLive) return 'the live site has it too'
  if (isOpaque) return 'the page may decode it'
  if (first.role === 'opened') return 'the test opens it'
  if (first.role === 'sent' && !isMadeUp(value)) return 'the page sends it by itself'
  return first.role === 'document' && roles.has('sent') ? 'a live document would send it again' : undefined
}

/** Call it on what has been redacted, just before that is written. */
export function lastLook<T extends Written>(written: T, options: LastLookOptions = {}): LastLook<T> {
  const { sightings, texts } = survey(written)
  const finder = new StringFinder(sightings.keys())
  for (const [text, { role }] of texts) for (const { value } of finder.find(text)) sightings.get(value)!.roles.add(role)
  for (const text of options.live ?? []) for (const { value } of finder.find(text)) sightings.get(value)!.isLive = true

  const standIns = new Map<string, string>()
  const kept: KeptString[] = []
  const counts = new Map<string, number>()
  for (const [value, sighting] of sightings) {
    const { place: where, name } = sighting.first
    const place = generalised(name ? `"${name}" in ${where}` : where)
    const why = reasonToKeep(value, sighting, options)
    // The name of a bundle or a class is the front end's own, and anybody can read it.
    const isPublic = sighting.roles.has('code') && !sighting.roles.has('given') && !sighting.roles.has('sent')
    if (why === undefined) {
      const count = counts.set(place, (counts.get(place) ?? 0) + 1).get(place)!
      standIns.set(value, standInFor(value, `${place} ${count}`))
    } else if (!isPublic) kept.push({ start: value.slice(0, 4), place, why })
  }
  const replace = replacerOf(standIns)
  const rewritten = rewriteWritten(written, (text, { role }) => (role === 'code' ? text : replace(text)))
  return { written: rewritten, replace, replaced: standIns.size, kept }
}

function generalised(place: string): string {
  return randomStringsIn(place).reduce((rest, { value }) => rest.replace(value, '…'), place)
}

/** What to tell the user, line by line. It is empty if no random string was met. */
export function describeLastLook({ replaced, kept }: Pick<LastLook<unknown>, 'replaced' | 'kept'>): string[] {
  const strings = (count: number): string => `${count} random-looking string${count === 1 ? '' : 's'}`
  const lines = replaced > 0 ? [`${strings(replaced)} got ${replaced === 1 ? 'a stand-in' : 'stand-ins'}.`] : []
  if (kept.length === 0) return lines
  const starts = new Map<string, string[]>()
  for (const { start, place, why } of kept) {
    const key = `${place} (${why})`
    if (!starts.get(key)?.push(start)) starts.set(key, [start])
  }
  const rows = [...starts].map(
    ([place, all]) => `  ${all[0]}…${all.length > 1 ? ` and ${all.length - 1} more` : ''}: ${place}`,
  )
  return [
    ...lines,
    `${strings(kept.length)} had to stay. If one is a secret, add it to the \`secrets\` option and record again:`,
    ...rows,
  ]
}
