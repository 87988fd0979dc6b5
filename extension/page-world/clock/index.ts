import type { ClockState } from '../../../framework/shared/protocol/clock.ts'
import type { PageFeature } from '../link.ts'
import type { PageClock } from './page-clock.ts'

/** As in the entry point, the library's top-level code runs only when this is called. */
declare const require: (path: './page-clock.ts') => typeof import('./page-clock.ts')

export const clock: PageFeature<ClockState | false> = (first, link) => {
  let running: PageClock | undefined
  function update(state: ClockState | false): void {
    if (!state) running?.release()
    else if (running) running.moveTo(state)
    else running = new (require('./page-clock.ts').PageClock)(state)
  }
  link.handle('clock.moved', () => running?.moved())
  update(first)
  return { update }
}
