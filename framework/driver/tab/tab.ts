import { EventEmitter } from 'node:events'
import type { PageOptions, TimeoutOptions } from '../../core/options/page-options.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import type { Scope } from '../../core/steps/scope.ts'
import { fromWireError, hasCode, RidealongError } from '../../shared/errors.ts'
import type { TabEvents } from '../../shared/protocol/commands/events.ts'
import type { FrameTarget } from '../../shared/protocol/commands/frame.ts'
import type { ContentMethod, Params, Result, WorkerMethod } from '../../shared/protocol/commands/index.ts'
import { NAVIGATION_STEPS, type LoadState } from '../../shared/protocol/commands/tab.ts'
import type { TabSettings } from '../../shared/protocol/tab-settings.ts'
import { Signal } from '../../shared/signal.ts'
import type { Lease } from './lease.ts'

export const TOP_FRAME = 0

export interface FrameInfo {
  parent: number
  url: string
  state: LoadState
  /** Set while the frame shows the browser's own error page in place of `url`. */
  error?: string
}

/** In milliseconds. */
export interface Timeouts {
  step?: number
  navigation?: number
}

/** Sends the commands that an overlay may hold up. It can withdraw one by its `cancelKey`, and send it again. */
export interface WaitGuard {
  run<T>(timeout: number, send: (timeout: number, cancelKey?: string) => Promise<T>): Promise<T>
}

type TabMethod = { [M in WorkerMethod]: Params<M> extends { tab: number } ? M : never }[WorkerMethod]

/** The line to one tab, and what is known of it without asking. */
export class Tab {
  /** Notified after each event. */
  readonly changed = new Signal()
  readonly frames = new Map<number, FrameInfo>([[TOP_FRAME, { parent: -1, url: 'about:blank', state: 'load' }]])
  /** Why the tab is closed, once it is. */
  closed: RidealongError | undefined
  /** Why the page cannot answer, such as an open dialog, by its cause. A command that gets no answer names the first. */
  readonly blockers = new Map<object, string>()
  /** The `data:` URL that the blank page stands for. No extension can reach into a real one. */
  dataUrl: string | undefined
  /** Where the last `goto` was to lead. */
  askedUrl: string | undefined
  /** The defaults that the spec has set for this page. */
  readonly timeouts: Timeouts = {}
  /** Those of its context, which hold where it has none. */
  inherited: Timeouts = {}
  /** It shows the blank page that it began with, whose loading is our affair and no event for a spec. */
  isPristine = true
  guard: WaitGuard | undefined
  #closeReason: string | undefined
  #gate: Promise<unknown> | undefined
  #failure: { error: RidealongError; isTold?: true } | undefined
  /** Rejects the steps that are waiting for an answer. */
  readonly #waiting = new Set<() => void>()
  readonly #events = new EventEmitter().setMaxListeners(0)
  readonly #topics = new Map<string, Set<(payload: unknown, frame: number) => void>>()

  constructor(
    readonly id: number,
    readonly lease: Lease,
    readonly scope: Scope,
    public options: PageOptions,
    /** The id of the tab that has opened this one. */
    readonly opener?: number,
  ) {
    this.on('frame', ({ frame, newDocument, ...info }) => {
      if (newDocument && frame === TOP_FRAME) this.frames.clear()
      if (frame === TOP_FRAME && info.url !== 'about:blank') this.isPristine = false
      this.frames.set(frame, info)
    })
    this.onPageMessage('secrets', (values) => {
      for (const value of [values].flat()) if (typeof value === 'string') redactor.learn(value)
    })
    this.on('frameGone', ({ frame }) => this.frames.delete(frame))
    this.on('failure', (error) => this.fail(fromWireError(error)))
    this.on('page', ({ frame, messages }) => {
      for (const message of Array.isArray(messages) ? messages : []) {
        if (Array.isArray(message))
          for (const listener of this.#topics.get(message[0]) ?? []) listener(message[1], frame)
      }
    })
    this.on(
      'closed',
      ({ reason }) =>
        (this.closed ??= new RidealongError('PageClosed', `the page is closed: ${this.#closeReason ?? reason}`)),
    )
  }

  /** Starts the events. Whoever needs all of them subscribes before this. */
  subscribe(): void {
    const event = (name: string, data: unknown): void => {
      this.#events.emit(name, name === 'frame' ? this.#withDataUrl(data as TabEvents['frame']) : data)
      this.changed.notify()
    }
    const lost = (error: RidealongError): void => {
      if (this.closed) return
      this.closed = error
      event('closed', { reason: error.message })
    }
    this.lease.subscribe(this.id, { event, lost })
  }

  /** Why the page at `url` did not load, if it did not. */
  get loadError(): string | undefined {
    return this.frames.get(TOP_FRAME)?.error
  }

  get url(): string {
    return this.frames.get(TOP_FRAME)?.url ?? 'about:blank'
  }

  on<E extends keyof TabEvents>(event: E, listener: (data: TabEvents[E]) => void): void {
    this.#events.on(event, listener)
  }

  /** Listens to what the hooks in the page's world emit. The page can forge it, so check each payload. */
  onPageMessage(topic: string, listener: (payload: unknown, frame: number) => void): void {
    this.#topics.set(topic, (this.#topics.get(topic) ?? new Set()).add(listener))
  }

  timeoutOf(options?: TimeoutOptions): number {
    return this.scope.timeoutOf(options, this.timeouts.step ?? this.inherited.step)
  }

  navigationTimeoutOf(options?: TimeoutOptions): number {
    const { step, navigation } = this.timeouts
    const set = navigation ?? (step === undefined ? this.inherited.navigation : undefined)
    return this.scope.timeoutOf(options, set ?? NAVIGATION_STEPS * this.timeoutOf())
  }

  send<M extends TabMethod>(method: M, params: Omit<Params<M>, 'tab'>): Promise<Result<M>> {
    if (method === 'tab.goto') this.askedUrl = (params as { url?: string }).url
    return this.#request(method, params) as Promise<Result<M>>
  }

  inFrame<M extends ContentMethod>(method: M, target: Omit<FrameTarget, 'tab'>, params: Params<M>): Promise<Result<M>> {
    const signal = this.scope.stepSignal
    const cancelKey = target.cancelKey ?? (signal && crypto.randomUUID())
    const answer = this.#request(method, { ...params, ...target, cancelKey }) as Promise<Result<M>>
    if (!signal) return answer
    // Otherwise the page would go on waiting, and act after the step has failed.
    const cancel = (): void =>
      void Promise.allSettled([this.lease.send('tab.cancel', { tab: this.id, key: cancelKey! })])
    signal.addEventListener('abort', cancel)
    return answer.finally(() => signal.removeEventListener('abort', cancel))
  }

  /** Later commands wait for `work`: a stub that was not awaited is still in force for the next step. */
  holdCommands(work: Promise<unknown>): void {
    const gate = (this.#gate = Promise.allSettled([this.#gate, work]).then(() => {
      if (this.#gate === gate) this.#gate = undefined
    }))
  }

  /** Fails this tab's steps from now on, or the test at its end if there is no further step. The first cause counts. */
  fail(error: RidealongError): void {
    if (this.#failure || this.scope.signal.aborted) return
    this.#failure = { error }
    this.scope.defer(() => (this.#failure?.isTold ? undefined : Promise.reject(error)))
    for (const interrupt of this.#waiting) interrupt()
  }

  /** Turns on hooks in the page's world, or changes their settings. */
  configure(settings: TabSettings): Promise<void> {
    return this.send('tab.configure', { settings })
  }

  /** Waits for an event to make `probe` give a value, as `Signal.until` does, and throws if the tab closes first. */
  until<T>(probe: () => T | undefined, timeout: number): Promise<T | undefined> {
    return this.changed.until(() => probe() ?? this.#assertOpen(), Date.now() + timeout)
  }

  async close(retire?: boolean, reason?: string): Promise<void> {
    this.#closeReason ??= reason
    try {
      if (!this.closed) await this.send('tab.close', { retire })
    } catch (error) {
      if (!this.closed) throw error
    }
  }

  #withDataUrl(event: TabEvents['frame']): TabEvents['frame'] {
    if (event.frame !== TOP_FRAME || this.dataUrl === undefined) return event
    if (event.url === 'about:blank') return { ...event, url: this.dataUrl }
    if (event.newDocument) this.dataUrl = undefined
    return event
  }

  #assertOpen(): undefined {
    if (this.closed) throw new RidealongError(this.closed.code, this.closed.message)
  }

  #unlessFailed(send: () => Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const interrupt = (): void => {
        const { error } = Object.assign(this.#failure!, { isTold: true })
        reject(new RidealongError(error.code, error.message))
      }
      if (this.#failure) return interrupt()
      this.#waiting.add(interrupt)
      void send()
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(interrupt))
    })
  }

  async #request(method: WorkerMethod | ContentMethod, params: object): Promise<unknown> {
    if (this.#gate) await this.#gate
    this.scope.stepSignal?.throwIfAborted()
    this.#assertOpen()
    try {
      const send = (): Promise<unknown> => this.lease.send(method, { ...params, tab: this.id } as never)
      // The picture of a failure is taken outside any step.
      return await (method === 'tab.close' || !this.scope.isInStep ? send() : this.#unlessFailed(send))
    } catch (error) {
      if (hasCode(error, 'TabNotOwned')) this.#assertOpen()
      const [obstacle] = this.blockers.values()
      if (obstacle && hasCode(error, 'PageUnresponsive', 'NavigationFailed'))
        throw new RidealongError('DialogOpen', error.message.split('\n')[0]!, obstacle)
      throw error
    }
  }
}
