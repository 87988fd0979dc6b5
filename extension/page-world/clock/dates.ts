import { createClock } from '@sinonjs/fake-timers'
import { wrapAccessor, wrapMethod } from '../input/wrap.ts'

/**
 * Has everything that tells the date ask `now`. `Date` and `Intl` are wrapped and not replaced by the library's, whose
 * dates lose their subclass (which date-fns needs for time zones) and whose formatters fail `instanceof`.
 */
export function fakeDates(now: () => number): void {
  const realNow = Date.now
  const Fake = new Proxy(Date, {
    apply: () => new Date(now()).toString(),
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as Date,
    get(target, key): unknown {
      const value: unknown = Reflect.get(target, key)
      return value === realNow ? now : value
    },
  })
  window.Date = Date.prototype.constructor = Fake

  const { prototype } = Intl.DateTimeFormat
  wrapMethod(prototype, 'formatToParts', (native, _self, [date = now()]) => native(date))
  wrapAccessor(prototype, 'format', 'get', (native) => {
    const format = native() as (date: unknown) => string
    return (date: unknown = now()) => format(date)
  })

  const { Temporal } = Object.defineProperty(createClock(), 'now', { get: now }) as { Temporal?: unknown }
  if (Temporal) Reflect.set(window, 'Temporal', Temporal)
}
