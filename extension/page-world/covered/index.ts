/** Keeps a page running as if it were in view while its window is covered or minimised. */
import { listen } from '../../shared/lasting-listeners.ts'
import { wrapAccessor } from '../input/wrap.ts'
import type { PageFeature } from '../link.ts'
import { keepFrameBound } from './frame-bound.ts'
import { keepFrames } from './frames.ts'
import { keepTimers } from './timers.ts'

export const covered: PageFeature<boolean> = (first, link) => {
  let on = first
  const isHidden = Object.getOwnPropertyDescriptor(Document.prototype, 'hidden')!.get!.bind(document) as () => boolean
  /** A page that is left does become hidden, and may save its state then. */
  let isLeft = false
  const isCovered = (): boolean => on && !isLeft && isHidden()

  const wakeTimers = keepTimers(link, isCovered)
  const wakeFrames = keepFrames(link, isCovered)
  keepFrameBound(link, isCovered)

  const shown = { hidden: false, webkitHidden: false, visibilityState: 'visible', webkitVisibilityState: 'visible' }
  for (const [name, value] of Object.entries(shown)) {
    wrapAccessor(Document.prototype, name, 'get', (native, self) =>
      on && self === document && !isLeft ? value : native(),
    )
  }

  function wake(): void {
    link.call('visibilityChanged')
    wakeTimers()
    wakeFrames()
  }

  /** Whether the page has last been told that it is hidden. */
  let toldHidden = false
  for (const type of ['visibilitychange', 'webkitvisibilitychange'] as const) {
    listen(window, type as 'visibilitychange', (event) => {
      if (!on || !event.isTrusted) return
      if (type !== 'visibilitychange') return event.stopImmediatePropagation()
      const isNews = isLeft || toldHidden
      toldHidden = isLeft && isHidden()
      if (!isNews) event.stopImmediatePropagation()
      wake()
    })
  }
  for (const type of ['pagehide', 'pageshow'] as const) {
    listen(window, type, (event) => {
      if (!event.isTrusted || isLeft === (type === 'pagehide')) return
      isLeft = type === 'pagehide'
      // To the browser, a covered page was hidden all along.
      if (on && isHidden()) {
        toldHidden = false
        document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))
      }
      if (!isLeft) wake()
    })
  }

  return { update: (next) => void (on = next) }
}
