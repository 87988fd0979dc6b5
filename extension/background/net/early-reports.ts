/**
 * A tab that a person opens from one of ours asks for its document before we hear that it exists. So, only while a
 * person is at a page of ours, all tabs' documents are watched, and what was not such a tab's is forgotten unread.
 */
import type { WireReport } from '../../../framework/shared/protocol/net/wire.ts'
import { watchWire } from './wire-watch.ts'

const KEEP_MS = 2000

const early = new Map<number, WireReport[]>()
let stop: (() => void) | undefined

/** `follow` takes the reports of a tab that is ours, and says whether it was. */
export function watchEarly(wanted: boolean, subscribe: (tab: number, report: WireReport) => boolean): void {
  if (!wanted) {
    stop?.()
    stop = undefined
    return early.clear()
  }
  stop ??= watchWire({ types: ['main_frame'] }, (tab, report) => {
    if (subscribe(tab, report) || early.get(tab)?.push(report)) return
    early.set(tab, [report])
    setTimeout(() => early.delete(tab), KEEP_MS)
  })
}

export function takeEarly(tab: number): WireReport[] {
  const reports = early.get(tab) ?? []
  early.delete(tab)
  return reports
}
