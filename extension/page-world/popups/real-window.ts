/**
 * A window of Chrome's own in an attached browser. Nothing there can hold a new tab's first request, so the window
 * starts blank, and this page stands still until the context's routes, scripts and emulation are in it.
 */
import type { PopupNavigation } from '../../../framework/shared/protocol/commands/popup.ts'
import { depart } from '../../shared/depart.ts'
import type { PageLink } from '../link.ts'

const nativeOpen = window.open.bind(window)

export interface WindowRequest {
  destination: PopupNavigation
  /** Empty for a window without one. */
  name: string
  hasOpener: boolean
  width?: number
  height?: number
}

export function openRealWindow(link: PageLink, request: WindowRequest): Window | null {
  const { destination, hasOpener, width = innerWidth, height = innerHeight } = request
  if (destination.formPolicies && link.call('ask', { topic: 'popup.allowsForm', data: destination }) === false)
    return null
  // The window is found again by its name, since it cannot be passed between the two worlds.
  const name = (hasOpener && request.name) || `ridealong-${crypto.getRandomValues(new Uint32Array(2)).join('')}`
  // With a size it is no tab in the person's own window.
  const isNew = link.call('openBlankWindow', { name, features: `popup,width=${width},height=${height}` })
  const opened = nativeOpen('', name)
  if (!opened) return null
  const isBlank = destination.url === 'about:blank'
  if (!isNew) {
    if (destination.post) void depart(destination, window, name)
    else if (!isBlank) nativeOpen(destination.url, name)
    return opened
  }
  link.call('ask', { topic: 'popup.ready', data: destination.url })
  opened.name = request.name
  if (!hasOpener) {
    opened.sessionStorage.clear()
    opened.opener = null
  }
  if (destination.post) void depart(destination, opened)
  else if (destination.referrer && !isBlank) opened.location.replace(destination.url)
  else if (!isBlank)
    Object.assign(opened.document.createElement('a'), { href: destination.url, rel: 'noreferrer' }).click()
  return opened
}
