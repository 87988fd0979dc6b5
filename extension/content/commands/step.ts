import { formatDuration, RidealongError, type ErrorCode } from '../../../framework/shared/errors.ts'
import type { ContentMethod, Params, Result } from '../../../framework/shared/protocol/commands/index.ts'
import type { Query } from '../../../framework/shared/query.ts'
import { GRACE_MS, type ContentRequest } from '../../shared/port-messages.ts'
import { relay } from '../messaging/link.ts'

const cancelled = new Set<string | undefined>()
relay.listeners.add((message) => 'cancel' in message && cancelled.add(message.cancel))

/** One command, while this frame carries it out. */
export class ContentStep {
  readonly query: Query
  readonly deadline: number
  readonly #request: ContentRequest
  readonly #signal = relay.connection.signal

  constructor(request: ContentRequest) {
    this.#request = request
    this.query = request.params.query
    this.deadline = request.deadline
  }

  /** Throws if nobody awaits the answer any more: a page that was busy or frozen must not act late. */
  assertWanted(): void {
    if (cancelled.has(this.#request.params.cancelKey)) throw this.failure('Aborted')
    if (this.#signal.aborted || Date.now() > this.deadline + GRACE_MS) {
      throw this.timedOut('PageUnresponsive', 'The page was too busy to answer.')
    }
  }

  /** Call before changing the page. From here on the command is never repeated, and a navigation gives `result`. */
  commit(result: unknown): void {
    this.assertWanted()
    relay.post({ committed: this.#request.id, result })
  }

  failure(code: ErrorCode, ...details: (string | undefined)[]): RidealongError {
    return new RidealongError(code, `could not ${this.#request.params.title}`, ...details)
  }

  timedOut(code: ErrorCode, ...details: (string | undefined)[]): RidealongError {
    const { title, timeout } = this.#request.params
    return new RidealongError(code, `could not ${title} within ${formatDuration(timeout)}`, ...details)
  }
}

export type ContentHandlers<M extends ContentMethod = ContentMethod> = {
  [K in M]: (params: Params<K>, step: ContentStep) => Result<K> | Promise<Result<K>>
}
