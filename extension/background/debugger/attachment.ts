import { RidealongError, toWireError } from '../../../framework/shared/errors.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { attach } from './attach.ts'
import { DebuggerSession, type DebuggerUse, type SessionType } from './session.ts'

/** Set up in the tab's own session whenever the debugger comes, whoever has asked for it. */
export const attachListeners = new Set<(session: DebuggerSession) => Promise<unknown> | void>()

/** What Chrome says of a command that the loss of the debugger has ended. */
export const CUT_OFF: RegExp = /Detached while|not attached|different extension/

/** The debugger of one tab: who uses it, its sessions, and its return when Chrome has taken it away. */
export class Attachment {
  readonly uses = new Set<DebuggerUse>()
  /** The tab's own session, while it is attached. */
  root: DebuggerSession | undefined
  /** Why the debugger has left for good. */
  lost: RidealongError | undefined
  /** Set while it is on its way back. It never rejects. */
  returning: Promise<void> | undefined
  /** The tab is a popup that Chrome holds before its first request, and that may answer only once it runs. */
  isHeld = false
  /** Each with the promise of its first set-up. */
  readonly #children = new Map<DebuggerSession, Promise<unknown>>()
  readonly #turns = new Queue()

  constructor(private readonly tab: OwnedTab) {}

  get sessions(): DebuggerSession[] {
    return this.root ? [this.root, ...this.#children.keys()] : []
  }

  async add(use: DebuggerUse): Promise<void> {
    if (this.lost?.code === 'StoppedByUser') throw this.lost
    this.uses.add(use)
    try {
      await this.#connect(`could not attach the debugger, which ${use.purpose} needs`, [use]).catch(async (error) => {
        // Its own set-up may focus a field, and so call up a password manager's frame. Its return sets it up again.
        if (!CUT_OFF.test(String(error))) throw error
        await this.update([use])
      })
    } catch (error) {
      await this.remove(use)
      throw error
    }
  }

  /** The last use to go detaches, as does a tab that is released. */
  remove(use?: DebuggerUse): Promise<void> {
    if (use) this.uses.delete(use)
    return this.#turns.run(async () => {
      if (!this.root || (this.uses.size > 0 && this.tab.closedBecause === undefined)) return
      this.#endSessions()
      // This fails only if the tab has closed, which has detached it already.
      await Promise.allSettled([chrome.debugger.detach({ tabId: this.tab.id })])
    })
  }

  /** Detaches and attaches again, which drops all state that no use sets up. */
  async restart(): Promise<void> {
    if (!this.root) return
    await Promise.allSettled([chrome.debugger.detach({ tabId: this.tab.id })])
    this.onDetach('target_closed')
    await this.returning
  }

  /** Does `work` in the tab's own session, and again if the debugger has left and returned meanwhile. */
  async withRoot<T>(work: (root: DebuggerSession) => Promise<T>, again = true): Promise<T> {
    if (this.returning) await this.returning
    if (this.tab.closedBecause !== undefined) throw this.tab.closedError()
    const { root } = this
    if (!root) throw this.lost ?? new RidealongError('Internal', 'the debugger was used after its release')
    try {
      return await work(root)
    } catch (error) {
      // Chrome fails the commands that are under way just before it says that it has detached.
      if (CUT_OFF.test(String(error)))
        await this.tab.changed.until(() => this.root !== root || undefined, Date.now() + 1000)
      if (this.root === root) throw error
      return this.withRoot(again ? work : () => Promise.reject(error as Error), again)
    }
  }

  /** Puts `uses` in force in every session. */
  update(uses: DebuggerUse[]): Promise<void> {
    return this.withRoot((root) => this.#setUpAll(root, uses))
  }

  onEvent(sessionId: string | undefined, method: string, params: object | undefined): void {
    const session = this.sessions.find(({ id }) => id === sessionId)
    if (!session) return
    if (method === 'Target.attachedToTarget') this.#addChild(session, params as never)
    if (method === 'Target.detachedFromTarget') this.#removeChild((params as { sessionId: string }).sessionId)
    for (const use of this.uses) use.onEvent?.(session, method, (params ?? {}) as never)
  }

  /** Chrome gives `target_closed` also when a frame comes that we may not debug, such as another extension's. */
  onDetach(reason: `${chrome.debugger.DetachReason}`): void {
    this.#endSessions()
    if (this.uses.size === 0 || this.tab.closedBecause !== undefined) return
    const needs = `${[...new Set([...this.uses].map(({ purpose }) => purpose))].join(' and ')} needs`
    if (reason === 'canceled_by_user') {
      const remedy = `The debugger is what ${needs}. Leave its bar open during a run, or use browser: 'launch'.`
      return this.#lose(new RidealongError('StoppedByUser', "the debugger was cancelled in the browser's bar", remedy))
    }
    for (const use of this.uses) use.onInterrupted?.()
    const returning: Promise<void> = this.#connect(`the page has lost the debugger, which ${needs}`, [])
      // If it has left again, a later return has taken over.
      .catch((error: unknown) => (this.returning === returning ? this.#lose(error as RidealongError) : undefined))
      .then(() => {
        if (this.returning !== returning) return this.returning
        this.returning = undefined
      })
    this.returning = returning
  }

  #lose(error: RidealongError): void {
    this.lost = error
    if ([...this.uses].some(({ passive }) => !passive)) this.#failTest(error)
  }

  #failTest(error: unknown): void {
    if (this.tab.closedBecause === undefined) this.tab.emit('failure', toWireError(error))
  }

  /** Attaches and sets up every use, or only the `added` ones if it is attached already. */
  async #connect(summary: string, added: DebuggerUse[]): Promise<void> {
    // The set-up is awaited outside the turn, so that a page which hangs does not keep the debugger from leaving.
    const { ready } = await this.#turns.run(async () => {
      if (this.tab.closedBecause !== undefined) throw this.tab.closedError()
      if (this.root || this.uses.size === 0) return { ready: added.length > 0 ? this.update(added) : undefined }
      await attach(this.tab, summary)
      const root = (this.root = new DebuggerSession(this.tab, 'page'))
      this.lost = undefined
      const standing = Promise.allSettled([...attachListeners].map(async (listener) => listener(root)))
      return { ready: this.#setUpAll(root, [...this.uses], standing) }
    })
    await ready
  }

  async #setUpAll(root: DebuggerSession, uses: DebuggerUse[], along?: Promise<unknown>): Promise<void> {
    const children = [...this.#children.keys()].map((child) => this.#setUpChild(child, uses))
    const own = Promise.all([this.#setUp(root, uses), along])
    if (this.isHeld) {
      own.catch((error: unknown) => this.root === root && this.#failTest(error))
      // The browser answers this itself, and has taken the earlier commands by then.
      return root.send('Target.getTargetInfo')
    }
    await Promise.all([own, ...children])
    // A frame that was there already has been found by now, and may have frames of its own.
    for (const ready of this.#children.values()) await ready
  }

  #setUp(session: DebuggerSession, uses: DebuggerUse[]): Promise<unknown> {
    const active = uses.filter(({ passive }) => !passive)
    const sent = (session.parent ? active : uses).map(async (use) => use.setUp?.(session))
    // In a person's browser, a site's service worker serves their own tabs too.
    const types = ['iframe', 'worker', ...(this.tab.client.throwaway && !session.parent ? ['service_worker'] : [])]
    const children = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }
    if (active.length > 0)
      sent.push(session.send('Target.setAutoAttach', { ...children, filter: types.map((type) => ({ type })) }))
    return Promise.all(sent)
  }

  /** A child may end at any moment, and a worker lacks most domains. What is wrong fails in the tab's own session. */
  #setUpChild(child: DebuggerSession, uses: DebuggerUse[]): Promise<unknown> {
    const settled = Promise.allSettled([this.#setUp(child, uses)])
    // A worker that is busy or has stopped does not answer. The browser has taken its commands when it answers this.
    const taken = child.type === 'iframe' ? settled : Promise.allSettled([this.root?.send('Target.getTargetInfo')])
    return Promise.race([taken, child.ended])
  }

  #addChild(
    parent: DebuggerSession,
    found: { sessionId: string; targetInfo: { type: SessionType; url: string } },
  ): void {
    const child = new DebuggerSession(this.tab, found.targetInfo.type, found.sessionId, parent, found.targetInfo.url)
    this.#children.set(child, this.#setUpChild(child, [...this.uses]))
    void Promise.allSettled([child.send('Runtime.runIfWaitingForDebugger')])
  }

  #removeChild(id: string | undefined): void {
    for (const child of this.#children.keys()) {
      if (child.parent?.id === id) this.#removeChild(child.id)
      if (child.id === id && this.#children.delete(child)) child.end()
    }
  }

  #endSessions(): void {
    for (const session of this.sessions) session.end()
    this.#children.clear()
    this.root = undefined
    this.tab.changed.notify()
  }
}
