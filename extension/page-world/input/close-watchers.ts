/** Only a real Escape reaches a `CloseWatcher`, with which libraries close dialogs and menus of their own making. */
import { now } from '../covered/timers.ts'
import type { PageLink } from '../link.ts'
import { wrapMethod } from './wrap.ts'

interface Watcher extends EventTarget {
  requestClose(): void
}

export function hookCloseWatchers(link: PageLink): void {
  const Native = Reflect.get(window, 'CloseWatcher') as (new (...args: unknown[]) => Watcher) | undefined
  if (!Native) return
  /** With the time at which each was made, oldest first. */
  const active = new Map<Watcher, number>()

  function construct(target: object, args: [{ signal?: AbortSignal }?], newTarget: object): Watcher {
    const watcher = Reflect.construct(target as never, args, newTarget as never) as Watcher
    const signal = args[0]?.signal
    if (!signal?.aborted) active.set(watcher, now())
    watcher.addEventListener('close', () => active.delete(watcher))
    signal?.addEventListener('abort', () => active.delete(watcher))
    return watcher
  }

  wrapMethod<Watcher>(Native.prototype as Watcher, 'destroy', (native, watcher) => (active.delete(watcher), native()))
  Reflect.set(window, 'CloseWatcher', new Proxy(Native, { construct }))
  link.handle('input.requestClose', (after: number) => {
    const [watcher, made = -1] = [...active].at(-1) ?? []
    if (made < after) return false
    watcher!.requestClose()
    return true
  })
}
