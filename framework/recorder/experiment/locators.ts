/** Finds which of a step's recorded locators work in a replay, before the pointer has reached the element. */
import type { Query } from '../../shared/query.ts'
import { withoutSecrets } from '../source/script.ts'
import { frameOf, type SpecStep } from '../steps/step.ts'
import type { Playback } from './playback.ts'

/** A worse locator may find its element, or another, a moment before a better one does. */
const PATIENCE_MS = 1200

function counts(query: Query): boolean {
  return query.some(({ by }) => by === 'nth')
}

/** The step's locators, the best first. One that has all of a typed name is better than one with a part of it. */
export function locatorsOf({ action, query, alternatives = [], root }: SpecStep, typed: string[]): Query[] {
  if (!query?.length || root === 'scene' || action.do === 'assert') return []
  const all = [query, ...alternatives.map((it) => [...frameOf(query), ...it])]
  const names = (it: Query): boolean =>
    !counts(it) &&
    typed.some((text) => text.length > 2 && JSON.stringify(it).includes(`"text":${JSON.stringify(text)}`))
  return [...all.filter(names), ...all.filter((it) => !names(it))]
}

/** Those that find the element which the best of them finds. None, if it has not come within `timeout`. */
export async function workingLocators(
  run: Playback,
  step: SpecStep,
  queries: Query[],
  timeout: number,
): Promise<Query[]> {
  if (queries.length === 0) return []
  const place = { tab: step.tab, frame: frameOf(queries[0]!) }
  const inner = queries.map((it) => withoutSecrets(it.slice(place.frame.length)))
  const mayBeHidden = ['upload', 'type', 'press'].includes(step.action.do)
  let working: Query[] = []
  let since: number | undefined
  await run.until(step.tab, timeout, async () => {
    const found = (await run.read(place, 'findEach', { queries: inner })) ?? []
    const keys = found.map((it) => (it?.visible || mayBeHidden ? it?.key : undefined))
    const best = keys.findIndex((key) => key !== undefined)
    working = best < 0 ? [] : queries.filter((_, i) => keys[i] === keys[best])
    if (best >= 0) since ??= Date.now()
    return best === 0 || (best > 0 && !counts(queries[best]!) && Date.now() - since! > PATIENCE_MS)
  })
  return working
}
