import { messageOf, RidealongError } from '../../shared/errors.ts'
import type { DevToolsListener, LaunchedSettings } from '../hub/browser-peer.ts'
import type { DevToolsPipe } from './devtools-pipe.ts'

/** What a test changes for the whole of a launched browser. Chrome offers these commands to no extension. */
export class BrowserSettings implements LaunchedSettings {
  /** By origin, and under `undefined` for every origin. Each grant replaces the last, so they are added up here. */
  readonly #granted = new Map<string | undefined, Set<string>>()
  readonly #sessions = new Set<string>()
  #wasOpenToAnything = false
  ignoresCertificateErrors = false

  constructor(private readonly pipe: DevToolsPipe) {}

  async grantPermissions(names: string[], origin?: string): Promise<void> {
    this.#granted.set(origin, new Set([...(this.#granted.get(origin) ?? []), ...names]))
    for (const [each, own] of this.#granted) {
      const permissions = [...new Set([...own, ...(this.#granted.get(undefined) ?? [])])]
      await this.pipe.send('Browser.grantPermissions', { origin: each, permissions })
    }
  }

  async resetPermissions(): Promise<void> {
    if (this.#granted.size === 0) return
    this.#granted.clear()
    await this.pipe.send('Browser.resetPermissions', {})
  }

  async ignoreCertificateErrors(): Promise<void> {
    this.ignoresCertificateErrors = true
    await this.pipe.send('Security.setIgnoreCertificateErrors', { ignore: true })
  }

  async openSession(target: string | undefined, listener: DevToolsListener): Promise<string> {
    this.#wasOpenToAnything ||= target === undefined
    const session = await this.pipe.openSession(target, listener)
    this.#sessions.add(session)
    return session
  }

  sendInSession(session: string, method: string, params: object): Promise<unknown> {
    return this.pipe.send(method, params, session).catch((error: unknown) => {
      throw new RidealongError('InvalidArgument', `could not send ${method}: ${messageOf(error)}`)
    })
  }

  async closeSession(session: string): Promise<void> {
    if (this.#sessions.delete(session)) await this.pipe.closeSession(session)
  }

  async reset(): Promise<boolean> {
    await Promise.all([this.resetPermissions(), ...[...this.#sessions].map((session) => this.closeSession(session))])
    return !this.#wasOpenToAnything
  }
}
