import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import type { DownloadedFile, Transfer } from '../downloads.ts'
import type { Network } from '../network.ts'
import { watch } from '../waiting.ts'

/** Playwright's `Download`. */
export class Download {
  readonly #network: Network
  readonly #transfer: Transfer

  /** @internal */
  constructor(network: Network, transfer: Transfer) {
    this.#network = network
    this.#transfer = transfer
  }

  url(): string {
    return this.#transfer.url
  }

  suggestedFilename(): string {
    return this.#transfer.name
  }

  async failure(): Promise<string | null> {
    await watch(this.#network, () => this.#transfer.done || undefined, Infinity)
    return this.#transfer.failure ?? null
  }

  async saveAs(path: string): Promise<void> {
    await (await this.#file()).saveAs(path)
  }

  /** A temporary file, which is deleted when the test ends. */
  async path(): Promise<string> {
    const file = await this.#file()
    const folder = await mkdtemp(join(tmpdir(), 'ridealong-download-'))
    this.#network.scope.defer(() => rm(folder, { recursive: true, force: true }))
    await file.saveAs(join(folder, file.name))
    return join(folder, file.name)
  }

  async createReadStream(): Promise<Readable> {
    return Readable.from([(await this.#file()).bytes], { objectMode: false })
  }

  #file(): Promise<DownloadedFile> {
    return this.#network.scope.step('wait for a download', async () => {
      await this.failure()
      return this.#transfer.file()
    })
  }
}
