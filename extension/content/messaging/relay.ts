import { HANDS_OFF, type TabSettings } from '../../../framework/shared/protocol/tab-settings.ts'
import { Channel } from '../../shared/channel.ts'
import { depart } from '../../shared/depart.ts'
import { listen, restoreListeners } from '../../shared/lasting-listeners.ts'
import { isOrdinaryTab, navigationEntry, readMarker } from '../../shared/marker.ts'
import { DOCUMENT_PORT, WAKE_PORT, type FromDocument, type ToDocument } from '../../shared/port-messages.ts'
import { openBlankWindow } from './blank-window.ts'
import { askBlocking } from './blocking.ts'
import { Outbox } from './outbox.ts'

export const FRAME_SIGNAL = 'ridealong:frame:'

/** What the page's world may tell the worker. The other topics are trusted to come from this world. */
const PAGE_TOPICS = ['binding', 'init.refused', 'toWindow']

/**
 * The small part of the content script that is there from a document's start: it joins the page's world to the
 * worker. The driver, which is large, is injected into our own tabs only, and finds the relay on the global object.
 */
export class Relay {
  readonly channel = new Channel('content')
  readonly listeners = new Set<(message: ToDocument) => void>()
  /** Aborted when the document is left or the worker is gone. Whatever was asked before that must not go on. */
  connection = new AbortController()
  /** What each child frame has last said of itself. */
  readonly announced = new WeakMap<MessageEventSource, string>()
  /** Fires `visibility` when the page is covered or shown, and `frame` after each frame that is played for it. */
  readonly screen = new EventTarget()
  onRestore: (() => void) | undefined
  readonly #outbox = new Outbox((message) => this.#port?.postMessage(message))
  #port: chrome.runtime.Port | undefined
  readonly #sleepers = new Map<number, () => void>()
  #lastSleeper = 0
  #url = location.href

  constructor(public settings: TabSettings | undefined) {
    this.channel.handle('emit', (page: [string, unknown][]) => this.post({ page }))
    this.channel.handle('restoreListeners', () => {
      restoreListeners()
      this.onRestore?.()
    })
    let stopSleeping: (() => void) | undefined
    this.channel.handle('wakeIn', (ms: number) => {
      stopSleeping?.()
      stopSleeping = this.sleep(ms, () => this.channel.call('wake'))
    })
    this.channel.handle('toWorker', ({ topic, data }: { topic: string; data: unknown }) => {
      if (PAGE_TOPICS.includes(topic)) this.post({ topic, data })
    })
    this.channel.handle(
      'openBlankWindow',
      (asked: { name: string; features: string }) =>
        this.#port !== undefined && this.settings?.popups === 'real' && openBlankWindow(asked),
    )
    this.channel.handle('ask', ({ topic, data }: { topic: string; data: unknown }) =>
      this.#port ? askBlocking((message) => this.post(message), topic, data) : undefined,
    )
    this.#connect()
    this.channel.open()

    window.navigation?.addEventListener('currententrychange', () => this.reportUrl())
    listen(window, 'pagehide', () => this.#outbox.setLeaving(true))
    listen(window, 'pageshow', () => this.#outbox.setLeaving(false))
    listen(window, 'pagehide', (event) => event.isTrusted && event.persisted && this.connection.abort())
    listen(window, 'pageshow', (event) => event.isTrusted && event.persisted && this.#connect())
    listen(window, 'message', (event) => {
      if (typeof event.data !== 'string' || !event.data.startsWith(FRAME_SIGNAL)) return
      event.stopImmediatePropagation()
      const nonce = event.data.slice(FRAME_SIGNAL.length)
      if (event.source === window.parent) this.post({ topic: 'frame.signal', data: nonce })
      else if (event.source) this.announced.set(event.source, nonce)
    })
  }

  post(message: FromDocument): void {
    this.#outbox.post(message)
  }

  /** Has the worker time a wait, for a hidden page. Returns the function that cancels it. */
  sleep(ms: number, callback: () => void): () => void {
    const id = ++this.#lastSleeper
    const cancel = (): void => void this.#sleepers.delete(id)
    this.#sleepers.set(id, () => (cancel(), callback()))
    this.post({ sleep: id, ms })
    return cancel
  }

  reportUrl(): void {
    if (location.href !== this.#url) this.post({ url: (this.#url = location.href) })
  }

  /** A blank popup may have connected before the worker had taken its tab for one of ours, and been turned away. */
  connectIfRefused(): void {
    if (!this.#port) this.#connect()
  }

  #connect(): void {
    this.#port?.disconnect()
    const connection = (this.connection = new AbortController())
    const port = (this.#port = chrome.runtime.connect({ name: DOCUMENT_PORT }))
    port.onDisconnect.addListener(() => {
      // Reading it keeps Chrome from logging it in the page's console.
      connection.abort(chrome.runtime.lastError)
      if (this.#port !== port) return
      this.#port = undefined
      // If it was the worker that ended, this starts a new one at once, which closes the windows that were left.
      if (chrome.runtime.id && window === top) chrome.runtime.connect({ name: WAKE_PORT }).disconnect()
      // A window of ours is about to close. A tab among the user's own lives on, even if the worker has died.
      if (isOrdinaryTab()) this.channel.call('settings', HANDS_OFF)
    })
    let isBeingLeft = false
    const stay = (event: NavigateEvent): void => {
      if (isBeingLeft && !event.destination.sameDocument && !event.userInitiated) event.preventDefault()
    }
    port.onMessage.addListener((message: ToDocument) => {
      if ('isBeingLeft' in message) {
        isBeingLeft = message.isBeingLeft
        window.navigation?.addEventListener('navigate', stay, { signal: connection.signal })
      }
      if ('settings' in message) this.channel.call('settings', (this.settings = message.settings))
      if ('toPage' in message) this.channel.call(message.toPage, message.args)
      if ('wake' in message) this.#sleepers.get(message.wake)?.()
      if ('depart' in message) void depart(message.depart)
      for (const listener of this.listeners) listener(message)
    })
    const status = navigationEntry()?.responseStatus || undefined
    const name = window === top ? '' : window.name || (frameElement?.id ?? '')
    this.post({ hello: { marked: this.settings !== undefined, status, name } })
  }
}

type RelayHolder = { ridealongRelay?: Relay }

export function markedSettings(): TabSettings | undefined {
  return readMarker((parent) => (parent as RelayHolder).ridealongRelay?.settings)
}

export function ensureRelay(settings?: TabSettings): Relay {
  return ((window as RelayHolder).ridealongRelay ??= new Relay(settings ?? markedSettings()))
}
