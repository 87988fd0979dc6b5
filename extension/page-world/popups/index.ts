/** Decides whether a page may open a window, and who makes it: Chrome, or the worker, whose windows take no focus. */
import type { WindowUpdate } from '../../../framework/shared/protocol/commands/popup.ts'
import type { TabSettings } from '../../../framework/shared/protocol/tab-settings.ts'
import { OPENER, SELF } from '../../shared/world-keys.ts'
import { isFileBlob, watchBlobs } from '../blobs.ts'
import { hasGesture, takeGesture } from '../input/gesture.ts'
import { wrapAccessor, wrapMethod } from '../input/wrap.ts'
import type { PageFeature, PageLink } from '../link.ts'
import { sandboxClue } from '../sandbox.ts'
import { watchMirror } from './mirror.ts'
import { openRealWindow, type WindowRequest } from './real-window.ts'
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

export const popups: PageFeature<NonNullable<TabSettings['popups']>> = (first, link) => {
  let mode = first
  const named = new Map<string, OtherWindow>()
  const nameOf = (target: string): string => (target.toLowerCase() === '_blank' ? '' : target)

  /** Chrome's popup blocker, which a synthetic click would never pass. A window that is there already needs no gesture. */
  function mayOpen(target: string, hasOwnGesture: () => boolean): boolean {
    if (named.get(target)?.closed === false || hasOwnGesture()) return true
    return nameOf(target) !== '' && link.call('ask', { topic: 'popup.hasRelatives' }) === true
  }

  function openStandIn({ destination, name, hasOpener, ...size }: WindowRequest): Window {
    const known = named.get(name)
    if (known && !known.closed) {
      if (destination.url !== 'about:blank') known.send({ do: 'go', destination })
      return known.standIn
    }
    const popup = other(link, crypto.getRandomValues(new Uint32Array(2)).join(), 'about:blank')
    if (name && hasOpener) named.set(name, popup)
    const session = hasOpener ? sessionEntries() : undefined
    popup.send({ do: 'open', destination, name, session, sandbox: sandboxClue(), ...size })
    return popup.standIn
  }

  function open(request: WindowRequest): Window | null {
    if (!isFileBlob(request.destination.url))
      return mode === 'real' ? openRealWindow(link, request) : openStandIn(request)
    // A download needs no window, and leaves this page where it is.
    location.assign(request.destination.url)
    return Object.assign(new OtherWindow(link, '', 'about:blank'), { closed: true }).standIn
  }

  wrapMethod<Window, Parameters<Window['open']>>(window, 'open', (native, _self, args) => {
    const [url = '', given, features = ''] = args.map((arg) => String(arg ?? ''))
    const target = given || '_blank'
    if (!mode || !isAnotherWindow(target) || !URL.canParse(url || 'about:blank', document.baseURI))
      return native(...args)
    if (!mayOpen(target, () => takeGesture(link))) return null
    if (mode === 'native' && !isFileBlob(url)) return native(...args)
    const feature = (name: string): string | undefined =>
      new RegExp(`\\b${name}\\b\\s*=?\\s*(\\w*)`, 'i').exec(features)?.[1]
    const has = (name: string): boolean => !['0', 'no', 'false', undefined].includes(feature(name))
    const hasOpener = !has('noopener') && !has('noreferrer')
    const size = { width: Number(feature('width')) || undefined, height: Number(feature('height')) || undefined }
    const opened = open({
      destination: navigationTo(url, !has('noreferrer')),
      name: nameOf(target),
      hasOpener,
      ...size,
    })
    return hasOpener ? opened : null
  })
  // With three arguments it opens a window, and in an inline handler it is what a bare `open` means.
  wrapMethod<Document, Parameters<Window['open']>>(Document.prototype, 'open', (native, _self, args) =>
    args.length > 2 ? window.open(...args) : native(...args),
  )
  watchBlobs()
  takeOverTargets({
    decide(target, byModifier) {
      if (!mode || !isAnotherWindow(target)) return undefined
      // A link leaves the gesture alone: a later listener may cancel it, and open a window of its own.
      if (!mayOpen(target, () => hasGesture() || takeGesture(link))) return () => undefined
      // Chrome holds no tab that a modifier opens, so its first request would pass the routes. It has no opener either.
      if (mode === 'native' && !byModifier) return undefined
      return (destination, hasOpener) => {
        const request = { destination, name: nameOf(target), hasOpener: hasOpener && !byModifier }
        if (byModifier) openStandIn(request)
        else open(request)
      }
    },
  })
  link.handle('windowUpdate', ({ key, update }: { key: string; update: WindowUpdate }) =>
    other(link, key, null).onUpdate(update),
  )

  return { update: (next) => void (mode = next) }
}

/** In a window that another page has opened. */
export const opened: PageFeature<NonNullable<TabSettings['opened']>> = ({ by }, link) => {
  if (window !== top) return
  wrapMethod(window, 'close', () => other(link, SELF, null).send({ do: 'close' }))
  watchMirror(link)
  if (by === undefined) return
  const opener = other(link, OPENER, by === origin ? `${by}/` : null)
  wrapAccessor(window, 'opener', 'get', () => (opener.closed ? null : opener.standIn))
}
