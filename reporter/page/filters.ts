import type { TestSummary } from '../model/model.ts'
import { describePlace, OUTCOMES } from '../model/wording.ts'

export const FILTERS = ['all', 'failed', 'flaky', 'slow', 'passed', 'skipped'] as const
export type Filter = (typeof FILTERS)[number]

/** Twice the run's median, but from 1 s at the least and 10 s at the most. */
export function slowFrom(tests: TestSummary[]): number {
  const durations = tests.flatMap(({ outcome, duration }) => (outcome === 'skipped' ? [] : duration))
  const median = durations.sort((a, b) => a - b)[(durations.length - 1) >> 1] ?? 0
  return Math.min(Math.max(2 * median, 1000), 10_000)
}

const STATUS = /^[1-5]\d\d$/

/** A status is looked for as a number of its own, and not in a port or an id. */
function has(text: string, word: string): boolean {
  return STATUS.test(word) ? new RegExp(`(?<!\\w)${word}(?!\\w)`).test(text) : text.includes(word)
}

/** Those that have every word of `search`, failures first. A site's name is in every URL, so what the list shows goes first. */
export function searchTests(tests: TestSummary[], search: string): TestSummary[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  const having = (deep: boolean): TestSummary[] =>
    tests.filter(({ titles, place, project, headline, searchText }) => {
      const text = [...titles, describePlace(place), project, headline, deep ? searchText : ''].join('\n').toLowerCase()
      return words.every((word) => has(text, word))
    })
  const listed = having(false)
  // A status is seldom meant as the line of a spec, or as its timeout.
  const found = listed.length > 0 && !words.some((word) => STATUS.test(word)) ? listed : having(true)
  return found.sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome))
}

export function filterTests(tests: TestSummary[], filter: Filter, slow: number): TestSummary[] {
  if (filter === 'slow') return tests.filter(({ duration }) => duration >= slow).sort((a, b) => b.duration - a.duration)
  return filter === 'all' ? tests : tests.filter(({ outcome }) => outcome === filter)
}
