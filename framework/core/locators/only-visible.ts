import type { Query, QueryStep } from '../../shared/query.ts'

const VISIBLE: QueryStep = { by: 'filter', visible: true }

function withFilter(query: Query): Query {
  const [before, last] = [query.findLast((step) => step.by !== 'filter' || step.visible !== undefined), query.at(-1)]
  return !last || before?.by === 'filter' || last.by === 'nth' ? query : [...query, VISIBLE]
}

/** Counts only visible elements wherever one is picked by its index. */
function pickingVisible(query: Query): Query {
  return query.reduce<Query>((outer, step) => {
    if (step.by === 'nth') return [...withFilter(outer), step]
    if ('query' in step) return [...outer, { ...step, query: pickingVisible(step.query) }]
    if (step.by !== 'filter') return [...outer, step]
    const [has, hasNot] = [step.has, step.hasNot].map((inner) => inner && pickingVisible(inner))
    return [...outer, { ...step, has, hasNot }]
  }, [])
}

/** The query under `locateOnlyVisible`. Where it has a filter by visibility of its own, that holds. */
export function onlyVisible(query: Query): Query {
  return withFilter(pickingVisible(query))
}
