/** The other APIs that finish only with a frame, or that a hidden page gets late. */
import { wrapAccessor, wrapMethod } from '../input/wrap.ts'
import type { PageLink } from '../link.ts'
import { now } from './timers.ts'

/** The content script fires these for a hidden page, and the browser fires them again when it is shown. */
function dropRepeats(target: EventTarget, type: string): void {
  let fired = false
  target.addEventListener(type, (event) => {
    if (event.isTrusted && fired) event.stopImmediatePropagation()
    fired = !event.isTrusted
  })
}

function keepMediaQueries(link: PageLink): void {
  const lists = new Map<WeakRef<MediaQueryList>, boolean>()
  const { matchMedia } = window
  wrapMethod(window, 'matchMedia', (native, _self, args) => {
    const list = native(...args) as MediaQueryList
    const ref = new WeakRef(list)
    lists.set(ref, list.matches)
    list.addEventListener('change', ({ matches, isTrusted }) => isTrusted && lists.set(ref, matches))
    return list
  })
  link.handle('resized', () => {
    for (const [ref, before] of Array.from(lists)) {
      const list = ref.deref()
      if (!list) lists.delete(ref)
      else if (matchMedia(list.media).matches !== before) {
        lists.set(ref, !before)
        list.dispatchEvent(new MediaQueryListEvent('change', { media: list.media, matches: !before }))
      }
    }
  })
}

/** The worker has a style sheet for the scrolls that CSS makes smooth. */
function scrollInstantly(isCovered: () => boolean): void {
  for (const owner of [window, Element.prototype]) {
    for (const name of ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView']) {
      wrapMethod(owner, name, (native, _self, args) =>
        isCovered() && args[0] instanceof Object
          ? native({ ...(args[0] as ScrollOptions), behavior: 'instant' })
          : native(...args),
      )
    }
  }
}

export function keepFrameBound(link: PageLink, isCovered: () => boolean): void {
  const setTimer = setTimeout.bind(window)
  const after = (ms = 0): Promise<void> => new Promise((resolve) => setTimer(resolve, ms))

  keepMediaQueries(link)
  scrollInstantly(isCovered)
  wrapAccessor(AnimationTimeline.prototype, 'currentTime', 'get', (native, self) =>
    isCovered() && self === document.timeline ? now() : native(),
  )
  // A hidden page skips the transition, which would reject `ready`.
  wrapMethod(Document.prototype, 'startViewTransition', (native, _self, args) => {
    const transition = native(...args) as ViewTransition
    if (!isCovered()) return transition
    return Object.defineProperty(transition, 'ready', {
      value: transition.ready.catch(() => transition.updateCallbackDone),
    })
  })
  wrapMethod(Element.prototype, 'animate', (native, _self, args) => {
    const animation = native(...args) as Animation
    for (const type of ['finish', 'cancel']) dropRepeats(animation, type)
    return animation
  })

  wrapMethod(HTMLImageElement.prototype, 'decode', (native, image) => {
    const decoded = native() as Promise<void>
    if (!isCovered()) return decoded
    const loaded = new Promise<void>((resolve) => {
      if (image.complete && image.naturalWidth > 0) resolve()
      else image.addEventListener('load', () => resolve(), { once: true })
    })
    return Promise.race([decoded, loaded])
  })

  const { scheduler } = window as { scheduler?: object }
  if (!scheduler) return
  const prototype = Object.getPrototypeOf(scheduler) as object
  wrapMethod(prototype, 'yield', (native) => (isCovered() ? after() : native()))
  wrapMethod<object, [() => unknown, { delay?: number; signal?: AbortSignal }?]>(
    prototype,
    'postTask',
    (native, _self, args) => {
      const [task, options] = args
      if (!isCovered()) return native(...args)
      return after(options?.delay).then(() => (options?.signal?.throwIfAborted(), task()))
    },
  )
}
