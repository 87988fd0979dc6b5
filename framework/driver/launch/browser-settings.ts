import type { LaunchedSettings } from '../hub/browser-peer.ts'
import type { DevToolsPipe } from './devtools-pipe.ts'

/** What a test changes for the whole of a launched browser. Chrome offers these commands to no extension. */
export class BrowserSettings implements LaunchedSettings {
  /** By origin, and under `undefined` for every origin. Each grant replaces the last, so they are added up here. */
  readonly #granted = new Map<string | undefined, Set<string>>()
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
}
