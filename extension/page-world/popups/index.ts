/** The windows that a page opens are made by the worker, since a real `window.open` takes the focus. */
import type { PopupNavigation, WindowUpdate } from '../../../framework/shared/protocol/commands/popup.ts'
import type { TabSettings } from '../../../framework/shared/protocol/tab-settings.ts'
import { OPENER, SELF } from '../../shared/world-keys.ts'
import { wrapAccessor, wrapMethod } from '../input/wrap.ts'
import type { PageFeature, PageLink } from '../link.ts'
import { isFileBlob, watchBlobs } from './blobs.ts'
import { OtherWindow, navigationTo } from './stand-in.ts'
import { takeOverTargets } from './targets.ts'

const others = new Map<string, OtherWindow>()

function other(link: PageLink, key: string, href: string | null): OtherWindow {
  const known = others.get(key) ?? new OtherWindow(link, key, href)
  others.set(key, known)
  return known
}

function hasFrame(holder: Window, name: string): boolean {
  const children = Array.from({ length: holder.length }, (_, index) => holder[index]!)
  try {
    if (children.includes(Reflect.get(holder, name) as Window) || holder.name === name) return true
  } catch {
    // A window on another origin gives its frames by name, and throws for any other name.
    return children.some((child) => hasFrame(child, name))
  }
  return children.some((child) => hasFrame(child, name))
}

function isAnotherWindow(target: string): boolean {
  if (/^(?:|_self|_parent|_top)$/i.test(target)) return false
  return target.toLowerCase() === '_blank' || !hasFrame(top!, target)
}

function sessionEntries(): [string, string][] {
  try {
    return Object.entries(sessionStorage)
  } catch {
    // A sandbox, or a third party's frame where the user blocks their storage.
    return []
  }
}

export const popups: PageFeature<boolean> = (first, link) => {
  let on = first
  const named = new Map<string, OtherWindow>()
  const takes = (target: string): boolean => on && isAnotherWindow(target)

  function open(
    destination: PopupNavigation,
    target: string,
    hasOpener: boolean,
    size: { width?: number; height?: number } = {},
  ): Window {
    const name = target.toLowerCase() === '_blank' ? '' : target
    const known = named.get(name)
    if (known && !known.closed) {
      if (destination.url !== 'about:blank') known.send({ do: 'go', destination })
      return known.standIn
    }
    const popup = other(link, crypto.getRandomValues(new Uint32Array(2)).join(), 'about:blank')
    if (isFileBlob(destination.url)) {
      // A download needs no window, and leaves this page where it is.
      location.assign(destination.url)
      return Object.assign(popup, { closed: true }).standIn
    }
    if (name && hasOpener) named.set(name, popup)
    popup.send({ do: 'open', destination, name, session: hasOpener ? sessionEntries() : undefined, ...size })
    return popup.standIn
  }

  wrapMethod<Window, Parameters<Window['open']>>(window, 'open', (native, _self, args) => {
    const [url, target, features] = args.map((arg) => String(arg ?? ''))
    if (!takes(target || '_blank') || !URL.canParse(url || 'about:blank', document.baseURI)) return native(...args)
    const feature = (name: string): string | undefined =>
      new RegExp(`\\b${name}\\b\\s*=?\\s*(\\w*)`, 'i').exec(features ?? '')?.[1]
    const has = (name: string): boolean => !['0', 'no', 'false', undefined].includes(feature(name))
    const hasOpener = !has('noopener') && !has('noreferrer')
    const size = { width: Number(feature('width')) || undefined, height: Number(feature('height')) || undefined }
    const opened = open(navigationTo(url ?? '', !has('noreferrer')), target || '_blank', hasOpener, size)
    return hasOpener ? opened : null
  })
  // With three arguments it opens a window, and in an inline handler it is what a bare `open` means.
  wrapMethod<Document, Parameters<Window['open']>>(Document.prototype, 'open', (native, _self, args) =>
    args.length > 2 ? window.open(...args) : native(...args),
  )
  watchBlobs()
  takeOverTargets({ takes, open })
  link.handle('windowUpdate', ({ key, update }: { key: string; update: WindowUpdate }) =>
    other(link, key, null).onUpdate(update),
  )

  return { update: (next) => void (on = next) }
}

/** In a window that another page has opened. */
export const opened: PageFeature<NonNullable<TabSettings['opened']>> = ({ by }, link) => {
  if (window !== top) return
  wrapMethod(window, 'close', () => other(link, SELF, null).send({ do: 'close' }))
  if (by === undefined) return
  const opener = other(link, OPENER, by === origin ? `${by}/` : null)
  wrapAccessor(window, 'opener', 'get', () => (opener.closed ? null : opener.standIn))
}
