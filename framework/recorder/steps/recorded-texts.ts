/** What the real site showed after each step. A replay may show other things, which a spec must not assert. */
import type { RecordedEvent } from '../../shared/protocol/recording.ts'
import type { EventOf, Place, SpecStep } from './step.ts'

/** A text that has come this often in one document comes and goes by itself, as "Busy" and "Idle" do. */
const RESTLESS = 4

export interface Sighting {
  /** Milliseconds after the step. */
  delay: number
  /** How long it showed, if it went before the next step. */
  lasted?: number
}

export interface TextChanges extends Place {
  /** By id. */
  added: Map<string, Sighting>
  removed: Set<string>
  /** All that was drawn during the step and has stayed, also what the document before had shown. */
  shown: Map<string, Sighting>
}

export function textOfId(id: string): string {
  return id.slice(id.indexOf('|') + 1)
}

/** For each step, the changes in each document. A document that replaces another is compared with it. */
export function textChanges(events: RecordedEvent[], steps: SpecStep[]): TextChanges[][] {
  const reports = events.filter((it): it is EventOf<'texts'> => it.type === 'texts')
  const times = new Map<string, number>()
  for (const { document, added } of reports)
    for (const id of added) times.set(document + id, (times.get(document + id) ?? 0) + 1)

  const shown = new Map<string, { document: string; ids: Set<string> }>()
  let next = 0
  return steps.map((step, index) => {
    const changes = new Map<string, TextChanges & { before: Set<string> }>()
    for (; next < reports.length && reports[next]!.t < (steps[index + 1]?.began ?? Infinity); next++) {
      const { tab = 0, frame = [], document, added, removed, t } = reports[next]!
      const key = JSON.stringify([tab, frame])
      const last = shown.get(key)
      const ids = new Set(last?.document === document ? last.ids : [])
      for (const id of removed) ids.delete(id)
      for (const id of added) ids.add(id)
      shown.set(key, { document, ids })

      const own = changes.get(key) ?? {
        tab,
        frame,
        added: new Map<string, Sighting>(),
        removed: new Set<string>(),
        shown: new Map<string, Sighting>(),
        before: last?.ids ?? new Set<string>(),
      }
      changes.set(key, own)
      const delay = t - step.t
      for (const id of added)
        if (!own.before.has(id) && times.get(document + id)! < RESTLESS) own.added.set(id, { delay })
      for (const [id, sighting] of own.added) if (!ids.has(id)) sighting.lasted ??= delay - sighting.delay
      for (const id of added) own.shown.set(id, { delay })
      for (const id of own.shown.keys()) if (!ids.has(id)) own.shown.delete(id)
      own.removed = new Set([...own.before].filter((id) => !ids.has(id)))
    }
    return [...changes.values()]
  })
}
