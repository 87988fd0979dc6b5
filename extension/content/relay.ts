import type { TabSettings } from '../../framework/protocol/tab-settings.ts'
import { Channel } from '../shared/channel.ts'
import { listen, restoreListeners } from '../shared/lasting-listeners.ts'
import { navigationEntry, readMarker } from '../shared/marker.ts'
import { DOCUMENT_PORT, type FromDocument, type ToDocument } from '../shared/port-messages.ts'
import { askBlocking } from './blocking.ts'

export const FRAME_SIGNAL = 'ridealong:frame:'

/**
 * The small part of the content script that is there from a document's start: it joins the page's world to the
 * worker. The driver, which is large, is injected into our own tabs only, and finds the relay on the global object.
 */
export class Relay {
  readonly channel = new Channel('content')
  readonly listeners = new Set<(message: ToDocument) => void>()
  /** Aborted when the document is left or the worker is gone. Whatever was asked before that must not go on. */
  connection = new AbortController()
  onRestore: (() => void) | undefined
  #port: chrome.runtime.Port | undefined
  #url = location.href

  constructor(public settings: TabSettings | undefined) {
    this.channel.handle('emit', (page: [string, unknown][]) => this.post({ page }))
    this.channel.handle('restoreListeners', () => {
      restoreListeners()
      this.onRestore?.()
    })
    this.channel.handle('ask', ({ topic, data }: { topic: string; data: unknown }) =>
      this.#port ? askBlocking((message) => this.post(message), topic, data) : undefined,
    )
    this.#connect()
    this.channel.open()

    window.navigation?.addEventListener('currententrychange', () => this.reportUrl())
    listen(window, 'pagehide', (event) => event.isTrusted && event.persisted && this.connection.abort())
    listen(window, 'pageshow', (event) => event.isTrusted && event.persisted && this.#connect())
    listen(window, 'message', (event) => {
      if (typeof event.data !== 'string' || !event.data.startsWith(FRAME_SIGNAL)) return
      event.stopImmediatePropagation()
      if (event.source === window.parent)
        this.post({ topic: 'frame.signal', data: event.data.slice(FRAME_SIGNAL.length) })
    })
  }

  post(message: FromDocument): void {
    this.#port?.postMessage(message)
  }

  reportUrl(): void {
    if (location.href !== this.#url) this.post({ url: (this.#url = location.href) })
  }

  #connect(): void {
    this.#port?.disconnect()
    const connection = (this.connection = new AbortController())
    const port = (this.#port = chrome.runtime.connect({ name: DOCUMENT_PORT }))
    port.onDisconnect.addListener(() => {
      // Reading it keeps Chrome from logging it in the page's console.
      connection.abort(chrome.runtime.lastError)
      if (this.#port === port) this.#port = undefined
    })
    port.onMessage.addListener((message: ToDocument) => {
      if ('settings' in message) this.channel.call('settings', (this.settings = message.settings))
      if ('toPage' in message) this.channel.call(message.toPage, message.args)
      for (const listener of this.listeners) listener(message)
    })
    this.post({
      hello: { marked: this.settings !== undefined, status: navigationEntry()?.responseStatus || undefined },
    })
  }
}

type RelayHolder = { ridealongRelay?: Relay }

export function markedSettings(): TabSettings | undefined {
  return readMarker((parent) => (parent as RelayHolder).ridealongRelay?.settings)
}

export function ensureRelay(): Relay {
  return ((window as RelayHolder).ridealongRelay ??= new Relay(markedSettings()))
}
