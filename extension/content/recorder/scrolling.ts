import type { DocumentRecording } from './take.ts'

/** A scroll that ends this soon after the wheel has turned is a person's. */
const WHEEL_MS = 2000

/** Actions scroll by themselves, so a spec keeps only the scrolling that has made a page show more. */
export function recordScrolling(recording: DocumentRecording): void {
  let turnedAt = 0
  recording.on('wheel', () => {
    if (Date.now() - turnedAt > WHEEL_MS) recording.changes.rebase()
    turnedAt = Date.now()
  })
  recording.on('scrollend', ({ target }) => {
    if (Date.now() - turnedAt > WHEEL_MS) return
    turnedAt = 0
    const element = target instanceof Element ? target : undefined
    const to = element ? { x: element.scrollLeft, y: element.scrollTop } : { x: scrollX, y: scrollY }
    if (element) recording.act({ do: 'scroll', to, ifItLoads: true }, recording.aim(element))
    else if (window === top) recording.act({ do: 'scroll', to, ifItLoads: true })
  })
}
