import type { ChildProcess } from 'node:child_process'
import type { Readable, Writable } from 'node:stream'
import { RidealongError } from '../../shared/errors.ts'
import { EXTENSION_ID } from '../../shared/protocol/pairing.ts'
import { PendingCalls } from '../../shared/protocol/pending-calls.ts'
import type { DevToolsListener } from '../hub/browser-peer.ts'

interface Message {
  id?: number
  result?: unknown
  error?: { message: string }
  method?: string
  sessionId?: string
  params: { targetInfo: { targetId: string; type: string } }
}

/**
 * The DevTools pipe of a browser that we launched. It serves what `chrome.debugger` lacks: no step goes through it,
 * and it stays attached to a page only for its profilers. While it is open the browser lives on with no window.
 */
export class DevToolsPipe {
  /** Hears of each session that `Target.setAutoAttach` has begun. */
  onAutoAttach: ((attached: object) => void) | undefined
  /** Chrome announces the sessions that are asked for in the same way. */
  readonly #attaching: string[] = []
  /** Rejects once the browser has ended. */
  readonly broken: Promise<never>
  readonly #listeners = new Map<string, (params: never) => void>()
  readonly #sessions = new Map<string, DevToolsListener>()
  readonly #calls = new PendingCalls()
  readonly #input: Writable

  constructor(child: ChildProcess) {
    const gone = (): Error => new RidealongError('BrowserGone', 'the browser has ended')
    const ended = (): void => this.#calls.fail(gone)
    this.broken = new Promise((_resolve, reject) => child.once('close', () => reject(gone())))
    void Promise.allSettled([this.broken])
    this.#input = (child.stdio[3] as Writable).on('error', ended)
    let rest = ''
    ;(child.stdio[4] as Readable)
      .setEncoding('utf8')
      .on('data', (chunk: string) => {
        const messages = (rest + chunk).split('\0')
        rest = messages.pop() ?? ''
        for (const message of messages) this.#receive(message)
      })
      .on('error', ended)
      .on('close', ended)
  }

  #receive(text: string): void {
    const { id, result, error, method, params, sessionId = '' } = JSON.parse(text) as Message
    const listener = this.#sessions.get(sessionId)
    if (method !== undefined && listener) return listener(method, params)
    if (method === 'Target.attachedToTarget' && params.targetInfo.type !== 'browser') {
      const asked = this.#attaching.indexOf(params.targetInfo.targetId)
      if (asked < 0) this.onAutoAttach?.(params)
      else this.#attaching.splice(asked, 1)
    }
    if (method !== undefined) this.#listeners.get(method)?.(params as never)
    if (id !== undefined) this.#calls.settle({ id, result, error: error && { code: 'LaunchFailed', ...error } })
  }

  /** An event has one listener. */
  on(event: string, listener: (params: never) => void): void {
    this.#listeners.set(event, listener)
  }

  send<T>(method: string, params: object, sessionId?: string): Promise<T> {
    const send = (id: number): void => void this.#input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`)
    return this.#calls.start(send, undefined) as Promise<T>
  }

  /** Branded Chrome has ignored `--load-extension` since version 137, and this works in every build. */
  async loadExtension(path: string): Promise<void> {
    await this.send('Extensions.loadUnpacked', { path })
  }

  async #attach(targetId: string): Promise<string> {
    this.#attaching.push(targetId)
    return (await this.send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true })).sessionId
  }

  /** A session with one target, or with the browser itself. */
  async openSession(target: string | undefined, listener: DevToolsListener): Promise<string> {
    const sessionId = target
      ? await this.#attach(target)
      : (await this.send<{ sessionId: string }>('Target.attachToBrowserTarget', {})).sessionId
    this.#sessions.set(sessionId, listener)
    return sessionId
  }

  /** Its target may have gone already. */
  async closeSession(sessionId: string): Promise<void> {
    this.#sessions.delete(sessionId)
    await Promise.allSettled([this.send('Target.detachFromTarget', { sessionId })])
  }

  /** Takes from the tab that is left between two tests what no extension can: its history, its origin and its name. */
  async renewBlankTab(): Promise<void> {
    const filter = [{ type: 'page' }]
    const { targetInfos } = await this.send<{ targetInfos: { targetId: string }[] }>('Target.getTargets', { filter })
    for (const { targetId } of targetInfos) {
      const sessionId = await this.#attach(targetId)
      await this.send('Page.navigate', { url: 'about:blank', transitionType: 'link' }, sessionId)
      // Chrome holds this back until the navigation has committed, which the history has to wait for too.
      const expression = "name = ''; origin"
      const { result } = await this.send<{ result: { value?: string } }>('Runtime.evaluate', { expression }, sessionId)
      if (result.value !== 'null') throw new RidealongError('Internal', 'a blank tab has kept its origin')
      await this.send('Page.resetNavigationHistory', {}, sessionId)
      await this.send('Target.detachFromTarget', { sessionId })
    }
  }

  /** Turns on "Allow User Scripts" as a person would, where the browser did not take it from the preferences. */
  async allowUserScripts(): Promise<void> {
    const { targetId } = await this.send<{ targetId: string }>('Target.createTarget', {
      url: 'about:blank',
      background: true,
    })
    const sessionId = await this.#attach(targetId)
    await this.send('Page.navigate', { url: 'chrome://extensions' }, sessionId)
    const update = JSON.stringify({ extensionId: EXTENSION_ID, userScriptsAccess: true })
    const expression = `chrome.developerPrivate.updateExtensionConfiguration(${update})`
    await this.send('Runtime.evaluate', { expression, awaitPromise: true }, sessionId)
    await this.send('Target.closeTarget', { targetId })
  }
}
