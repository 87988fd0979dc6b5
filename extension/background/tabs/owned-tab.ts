import { RidealongError } from '../../../framework/shared/errors.ts'
import { isAllowedOrigin } from '../../../framework/shared/origins.ts'
import type { TabEvents } from '../../../framework/shared/protocol/commands/events.ts'
import type { LoadState } from '../../../framework/shared/protocol/commands/tab.ts'
import { realUrl } from '../../../framework/shared/protocol/net/mirror.ts'
import type { TabSettings } from '../../../framework/shared/protocol/tab-settings.ts'
import { Signal } from '../../../framework/shared/signal.ts'
import type { Size } from '../../../framework/shared/tree/node.ts'
import type { DocumentPort } from '../documents/document-port.ts'
import type { Client } from '../hub/client.ts'

export const TOP_FRAME = 0

export interface FrameState {
  parent: number
  documentId: string
  url: string
  state: LoadState
  /** Set while the frame shows the browser's own error page. */
  error?: string
}

export interface TabPlan {
  settings: TabSettings
  allowOrigins?: string[]
  allowDebugger?: boolean
}

/** A tab that one client may drive, and what is known of its frames. */
export class OwnedTab {
  /** Notified after each change to the fields below. */
  readonly changed = new Signal()
  readonly frames = new Map<number, FrameState>()
  /** By document id. */
  readonly ports = new Map<string, DocumentPort>()
  /** The frames that are on their way to another document. */
  readonly navigating = new Set<number>()
  /** Settles once the owner has been told of the popups that Chrome has opened so far. Until then nothing shows them. */
  popupsAnnounced: Promise<unknown> = Promise.resolve()
  /** For each frame, how many of its navigations have ended, with a new document or without. */
  readonly arrivals = new Map<number, number>()
  /** By document id, why a document takes no steps. */
  readonly refusals = new Map<string, RidealongError>()
  readonly allowDebugger: boolean
  readonly allowOrigins: string[] | undefined
  settings: TabSettings
  closedBecause: string | undefined
  /** The size last asked for its viewport, which the debugger's bar may keep it from having. A lent tab has none. */
  viewport: Size | undefined
  /** Whether we opened it ourselves, at `about:blank`. */
  startedBlank = false
  /** Whether it has yet to show anything but that. */
  unused = false
  /** The `blob:` URL that stands for `about:blank` in a window that a page has opened. */
  pad: string | undefined
  /** Whether it is the user's own, lent in the popup. */
  lent = false
  /** Chrome keeps such input's state through navigations: a later page would be hovered where the pointer last was. */
  hadRealInput = false
  /** Whether its viewport is on its way back from the debugger's bar. Its steps wait for that. */
  isPinning = false

  constructor(
    readonly id: number,
    readonly windowId: number,
    readonly client: Client,
    plan: TabPlan,
  ) {
    this.settings = plan.settings
    this.allowOrigins = plan.allowOrigins
    this.allowDebugger = plan.allowDebugger ?? false
  }

  emit<E extends keyof TabEvents>(event: E, data: TabEvents[E]): void {
    this.client.emit(this.id, event, data)
  }

  /** The URL as a spec knows it. */
  shownUrl(url: string): string {
    if (url === this.pad) return 'about:blank'
    return url.startsWith(this.client.blankUrl) ? `about:blank${url.slice(this.client.blankUrl.length)}` : realUrl(url)
  }

  /** Records a change to a frame, and tells the owner. */
  setFrame(frame: number, state: FrameState): void {
    const newDocument = this.frames.get(frame)?.documentId !== state.documentId
    if (newDocument && frame === TOP_FRAME) this.frames.clear()
    this.frames.set(frame, state)
    this.unused &&= state.url === 'about:blank'
    const url = this.shownUrl(state.url)
    // An embedded sign-in button or video must not open up the user's cookies for that site.
    if (frame === TOP_FRAME && /^https?:/.test(url) && this.allows(url)) this.client.hosts.add(new URL(url).hostname)
    const name = this.ports.get(state.documentId)?.hello?.name
    this.emit('frame', { frame, parent: state.parent, url, state: state.state, newDocument, name, error: state.error })
    this.changed.notify()
  }

  /** Notes the end of a frame's navigation. */
  arrive(frame: number): void {
    this.navigating.delete(frame)
    this.arrivals.set(frame, (this.arrivals.get(frame) ?? 0) + 1)
  }

  removeFrame(frame: number): void {
    this.frames.delete(frame)
    // An action may be waiting for its navigation.
    this.arrive(frame)
    this.emit('frameGone', { frame })
    this.changed.notify()
  }

  portOf(frame: number): DocumentPort | undefined {
    return this.ports.get(this.frames.get(frame)?.documentId ?? '')
  }

  /** What `allowOrigins` judges a document by. One that no server sent belongs to whoever made it. */
  siteOf({ origin, frameId }: DocumentPort): string {
    if (/^https?:/.test(origin)) return origin
    let frame = this.frames.get(frameId)
    while (frame && !/^(?:https?|file):/.test(frame.url) && this.frames.has(frame.parent))
      frame = this.frames.get(frame.parent)
    return frame?.url ?? origin
  }

  allowsDocument(port: DocumentPort): boolean {
    return this.allows(this.siteOf(port))
  }

  /** Takes a URL or an origin. */
  allows(url: string): boolean {
    return `${url}/`.startsWith(`${new URL(this.client.blankUrl).origin}/`) || isAllowedOrigin(url, this.allowOrigins)
  }

  assertAllowed(url: string): void {
    if (this.allows(url)) return
    throw new RidealongError(
      'OriginNotAllowed',
      `this run may not act on ${new URL(url).origin}`,
      `\`allowOrigins\` has ${this.allowOrigins?.join(', ') || 'no entry'}. Add the origin there if it belongs to the test.`,
    )
  }

  closedError(): RidealongError {
    return new RidealongError('PageClosed', `the page is closed: ${this.closedBecause}`)
  }

  /** Waits for a change to this tab, as `Signal.until` does, and throws if the tab closes first. */
  until<T>(probe: () => T | undefined, deadline: number): Promise<T | undefined> {
    return this.changed.until(() => {
      if (this.closedBecause !== undefined) throw this.closedError()
      return probe()
    }, deadline)
  }
}
