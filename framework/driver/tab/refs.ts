import type { Scope } from '../../core/steps/scope.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Query, QueryStep } from '../../shared/query.ts'
import type { Tab } from './tab.ts'

interface Entry {
  tab: Tab
  /** The way to the element's document, through the refs of iframes. */
  way: Query
  key: string
}

/** The short names of elements. No two elements of one test get the same, whatever their document, frame or tab. */
class RefBook {
  readonly refs = new Map<string, string>()
  readonly entries = new Map<string, Entry>()
}

const books = new WeakMap<Scope, RefBook>()

function bookOf({ scope }: Tab): RefBook {
  if (!books.has(scope)) books.set(scope, new RefBook())
  return books.get(scope)!
}

export function isRef(text: string): boolean {
  return /^e\d+$/.test(text)
}

/** The part of a query that leads to the document in which it ends. */
export function wayOf(query: Query): Query {
  return query.slice(0, query.findLastIndex((step) => step.by === 'frame') + 1)
}

/** The ref for a key that came from the document in which `source.query` ends. */
export function refFor(source: { tab: Tab; query: Query }, key: string): string {
  const { refs, entries } = bookOf(source.tab)
  const ref = refs.get(key) ?? `e${refs.size + 1}`
  refs.set(key, ref)
  entries.set(ref, { tab: source.tab, way: wayOf(source.query), key })
  return ref
}

/** Gives a ref its key, and at the start of a query also the way through the frames to its element. */
export function expandRef(tab: Tab, step: QueryStep, fromTop: boolean): QueryStep[] {
  if (step.by !== 'ref' || step.key !== undefined || !isRef(step.ref)) return [step]
  const entry = bookOf(tab).entries.get(step.ref)
  if (entry?.tab === tab) return [...(fromTop ? entry.way : []), { ...step, key: entry.key }]
  throw new RidealongError(
    'StaleRef',
    entry ? `${step.ref} is an element of another tab` : `no element has the ref ${step.ref}`,
    'Read the tree of this page, and use a ref from that.',
  )
}
