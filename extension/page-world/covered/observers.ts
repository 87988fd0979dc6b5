/** Intersection and resize observers report after a frame is laid out, which a hidden page's never is. */
import { wrapMethod } from '../input/wrap.ts'
import { intersectionOf, sizeOf } from './measure.ts'

interface Observer {
  observe(target: Element, options?: unknown): void
  unobserve(target: Element): void
}

interface Watch {
  options: unknown
  /** What the page was last told. */
  state?: number[]
  /** That came from us, and the browser does not know. */
  isOurs?: boolean
}

interface Kind<O, Entry> {
  name: 'IntersectionObserver' | 'ResizeObserver'
  measure(target: Element, observer: O): Entry
  /** An entry is worth reporting when this changes. */
  stateOf(entry: Entry, observer: O, options: unknown): number[]
}

export interface Observers {
  readonly isWatching: boolean
  /** Reports what has changed, and tells whether anything had. */
  report(): boolean
  /** Has the browser report anew what it has missed. */
  handBack(): void
}

/** Computed styles round what layout keeps in sixty-fourths of a pixel. */
const isSame = (a: number[], b: number[] | undefined): boolean =>
  a.every((value, i) => b && Math.abs(value - b[i]!) < 0.05)

function keep<O extends Observer, Entry extends { target: Element }>(
  kind: Kind<O, Entry>,
  onWatch: () => void,
): Observers {
  type Callback = (this: O, entries: Entry[], observer: O) => void
  const Native = window[kind.name] as unknown as { new (...args: unknown[]): O; prototype: O }
  const { observe, unobserve } = Native.prototype
  const callbacks = new WeakMap<O, Callback>()
  const watching = new Map<O, Map<Element, Watch>>()

  function isNews(observer: O, entry: Entry, isOurs: boolean): boolean {
    const watch = watching.get(observer)?.get(entry.target)
    if (!watch) return true
    const state = kind.stateOf(entry, observer, watch.options)
    const isKnown = (isOurs || watch.isOurs) && isSame(state, watch.state)
    if (!(isOurs && isKnown)) Object.assign(watch, { state, isOurs })
    return !isKnown
  }

  const construct = (target: typeof Native, [callback, ...rest]: unknown[], derived: typeof Native): O => {
    if (typeof callback !== 'function') return new target(callback)
    const filtered: Callback = (entries, observer) => {
      const update = entries.filter((entry) => isNews(observer, entry, false))
      if (update.length > 0) (callback as Callback).call(observer, update, observer)
    }
    const observer = Reflect.construct(target, [filtered, ...rest], derived)
    callbacks.set(observer, callback as Callback)
    return observer
  }
  Reflect.set(window, kind.name, new Proxy(Native, { construct }))

  wrapMethod<O, [Element, unknown?]>(Native.prototype, 'observe', (native, observer, [target, options]) => {
    native(target, options)
    const watches = watching.get(observer) ?? new Map<Element, Watch>()
    watching.set(observer, watches.set(target, { ...watches.get(target), options }))
    onWatch()
  })
  wrapMethod<O, [Element]>(Native.prototype, 'unobserve', (native, observer, [target]) => {
    native(target)
    const watches = watching.get(observer)
    if (watches?.delete(target) && watches.size === 0) watching.delete(observer)
  })
  wrapMethod(Native.prototype, 'disconnect', (native, observer) => {
    native()
    watching.delete(observer)
  })

  return {
    get isWatching() {
      return watching.size > 0
    },
    report() {
      // All are measured before any is told, as the browser does, and so that layout runs once.
      const reports = [...watching].flatMap(([observer, watches]) => {
        const entries = [...watches.keys()].map((target) => kind.measure(target, observer))
        const update = entries.filter((entry) => isNews(observer, entry, true))
        return update.length > 0 ? [{ observer, update }] : []
      })
      for (const { observer, update } of reports) {
        try {
          if (watching.has(observer)) callbacks.get(observer)?.call(observer, update, observer)
        } catch (error) {
          reportError(error)
        }
      }
      return reports.length > 0
    },
    handBack() {
      for (const [observer, watches] of watching) {
        for (const [target, { isOurs, options }] of watches) {
          if (!isOurs) continue
          unobserve.call(observer, target)
          observe.call(observer, target, options)
        }
      }
    },
  }
}

/** In the order in which a frame has them report. */
export function keepObservers(onWatch: () => void): Observers[] {
  const resize: Kind<ResizeObserver, ResizeObserverEntry> = {
    name: 'ResizeObserver',
    measure: sizeOf,
    stateOf(entry, _observer, options) {
      const isBorder = (options as ResizeObserverOptions | undefined)?.box === 'border-box'
      const { inlineSize, blockSize } = (isBorder ? entry.borderBoxSize : entry.contentBoxSize)[0]!
      return [inlineSize, blockSize]
    },
  }
  const intersection: Kind<IntersectionObserver, IntersectionObserverEntry> = {
    name: 'IntersectionObserver',
    measure: intersectionOf,
    stateOf: ({ isIntersecting, intersectionRatio }, { thresholds }) => [
      isIntersecting ? thresholds.filter((threshold) => threshold <= intersectionRatio).length : 0,
    ],
  }
  return [keep(resize, onWatch), keep(intersection, onWatch)]
}
