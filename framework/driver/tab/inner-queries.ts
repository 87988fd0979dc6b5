/** A locator that is the argument of another names its own way through frames, and is resolved in the other's document. */
import { isDeepStrictEqual } from 'node:util'
import { RidealongError } from '../../shared/errors.ts'
import { describeQuery, type Query, type QueryStep } from '../../shared/query.ts'
import { wayOf } from './refs.ts'

function after(way: Query, inner: Query): Query {
  return isDeepStrictEqual(inner.slice(0, way.length), way) ? inner.slice(way.length) : inner
}

function inSameFrame(way: Query, inner: Query, method: string): Query {
  const rest = after(way, inner)
  if (wayOf(rest).length === 0) return rest
  // A ref is found only in its own document, whichever way leads there.
  const last = rest.slice(wayOf(rest).length)
  if (method === 'and()' && last[0]?.by === 'ref') return last
  throw new RidealongError(
    'InvalidSelector',
    `${method} takes a locator in the same frame, and ${describeQuery(inner)} is in another`,
    'Use a locator for each frame. To wait for either, use expect.poll().',
  )
}

/** The steps to put after `outer` for `step`. */
export function placed(outer: Query, step: QueryStep): QueryStep[] {
  const way = wayOf(outer)
  switch (step.by) {
    case 'and':
    case 'or':
      return [{ ...step, query: inSameFrame(way, step.query, `${step.by}()`) }]
    case 'filter': {
      const [has, hasNot] = [step.has, step.hasNot].map((inner) => inner && inSameFrame(way, inner, 'filter()'))
      return [{ ...step, has, hasNot }]
    }
    case 'locator': {
      const query = after(way, step.query)
      // The other steps mean the same when they simply follow.
      const needsScope = query.some(({ by }) => by === 'or' || by === 'and' || by === 'nth')
      return needsScope && outer.length > way.length && wayOf(query).length === 0 ? [{ ...step, query }] : query
    }
    default:
      return [step]
  }
}
