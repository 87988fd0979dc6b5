import { formatDuration, fromWireError, RidealongError } from '../../../framework/shared/errors.ts'
import type { FrameTarget } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentMethod } from '../../../framework/shared/protocol/commands/index.ts'
import { NAVIGATED_AWAY } from '../../../framework/shared/protocol/commands/tab.ts'
import type { Reply } from '../../../framework/shared/protocol/messages.ts'
import { msUntil } from '../../../framework/shared/signal.ts'
import { GRACE_MS, type ToDocument } from '../../shared/port-messages.ts'

/** The document went away before the command changed anything, so the command can go to the next one. */
export class DocumentGone extends Error {}

interface Call {
  finish(outcome: { result: unknown } | { error: Error }): void
  title: string
  /** Set once the command has begun to change the page. */
  committed?: { result: unknown }
}

export function navigatedAway(title: string): RidealongError {
  return new RidealongError(
    'EvaluateFailed',
    `could not ${title}: ${NAVIGATED_AWAY}`,
    'It is not run again, since it may have had effects. Wait for the navigation first.',
  )
}

const cancelled = new Set<string>()

export function cancelCalls(ports: Iterable<DocumentPort>, key: string): void {
  cancelled.add(key)
  for (const port of ports) port.post({ cancel: key })
}

/** The line to the content script of one document. */
export class DocumentPort {
  readonly closed: Promise<void>
  /** What the document said when it connected. */
  hello: { marked: boolean; status?: number; name: string } | undefined
  readonly #calls = new Map<number, Call>()
  readonly #port: chrome.runtime.Port
  #lastId = 0
  #open = true
  #onClosed: () => void = () => undefined

  constructor(
    port: chrome.runtime.Port,
    readonly frameId: number,
    readonly documentId: string,
  ) {
    this.#port = port
    this.closed = new Promise((resolve) => (this.#onClosed = resolve))
    // Reading the error keeps Chrome from logging it for each page that enters the back-forward cache.
    port.onDisconnect.addListener(() => this.close(chrome.runtime.lastError))
  }

  /** Where the document was when it connected. */
  get url(): string {
    return this.#port.sender?.url ?? ''
  }

  /** As the browser knows it: `null` in a sandbox, and its creator's for `about:blank`. */
  get origin(): string {
    return this.#port.sender?.origin ?? 'null'
  }

  post(message: ToDocument): void {
    if (this.#open) this.#port.postMessage(message)
  }

  call(method: ContentMethod, params: FrameTarget, deadline: number): Promise<unknown> {
    if (!this.#open) return Promise.reject(new DocumentGone())
    if (cancelled.has(params.cancelKey ?? ''))
      return Promise.reject(new RidealongError('Aborted', `could not ${params.title}`))
    const id = ++this.#lastId
    return new Promise((resolve, reject) => {
      const finish: Call['finish'] = (outcome) => {
        clearTimeout(timer)
        this.#calls.delete(id)
        if ('error' in outcome) reject(outcome.error)
        else resolve(outcome.result)
      }
      const timer = setTimeout(() => finish({ error: unresponsive(params) }), msUntil(deadline + 2 * GRACE_MS))
      this.#calls.set(id, { finish, title: params.title })
      this.post({ id, method, params, deadline })
    })
  }

  commit(id: number, result: unknown): void {
    const call = this.#calls.get(id)
    if (call) call.committed = { result }
  }

  settle({ id, result, error }: Reply): void {
    this.#calls.get(id)?.finish(error ? { error: fromWireError(error) } : { result })
  }

  close(_cause?: unknown): void {
    if (!this.#open) return
    this.#open = false
    this.#port.disconnect()
    for (const { finish, committed, title } of this.#calls.values()) {
      if (committed?.result !== undefined) finish(committed)
      else finish({ error: committed ? navigatedAway(title) : new DocumentGone() })
    }
    this.#onClosed()
  }
}

export function unresponsive({ title, timeout }: { title: string; timeout: number }): RidealongError {
  return new RidealongError(
    'PageUnresponsive',
    `could not ${title} within ${formatDuration(timeout)}`,
    'The page does not answer. Its script may be in an endless loop.',
  )
}
