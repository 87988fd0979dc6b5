import { EventEmitter } from 'node:events'
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { mimes } from 'mrmime'
import type { Tab } from '../../driver/tab/tab.ts'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import type { DownloadReport } from '../../shared/protocol/net/download-reports.ts'
import { realUrl } from '../../shared/protocol/net/mirror.ts'
import { MAX_DOWNLOAD_BYTES } from '../../shared/protocol/net/orders.ts'
import type { SavedFile } from '../../shared/protocol/net/wire.ts'
import type { Signal } from '../../shared/signal.ts'
import { toBuffer } from './capture/body.ts'
import { Budget, formatSize } from './capture/budget.ts'
import { decodeText, mediaType } from './content/content.ts'

/** A file that a page has exported or downloaded. It is in memory, and nowhere on disk. */
export interface DownloadedFile {
  /** The name that the browser would save it under. */
  name: string
  /** Where it came from. */
  url: string
  /** Its type, as the server or the page gave it. */
  contentType: string
  /** Its content. */
  bytes: Buffer
  /** Its content as text. */
  text(): string
  /** Writes it to `path`. */
  saveAs(path: string): Promise<void>
}

const TOO_LARGE = `this test's downloads have passed the cap of ${formatSize(MAX_DOWNLOAD_BYTES)}`

/** A download, from its start. */
export class Transfer {
  readonly chunks: Buffer[] = []
  done = false
  failure: string | undefined

  constructor(
    readonly tab: number,
    readonly url: string,
    readonly name: string,
    readonly contentType: string,
  ) {}

  /** For one that is done. */
  file(): DownloadedFile {
    const { name, url, contentType, failure } = this
    if (failure) throw new RidealongError('DownloadFailed', `could not download ${name} from ${url}`, failure)
    const bytes = Buffer.concat(this.chunks)
    const saveAs = async (path: string): Promise<void> => {
      await mkdir(dirname(path), { recursive: true })
      await writeFile(path, bytes)
    }
    return { name, url, contentType, bytes, text: () => decodeText(bytes, contentType), saveAs }
  }
}

export class Downloads extends EventEmitter<{ begin: [Transfer]; repeated: [{ url: string }] }> {
  /** Those that `net.download()` has not handed out yet. */
  readonly unclaimed: Transfer[] = []
  readonly #arriving = new Map<string, Transfer>()
  /** Those of the browser's own downloader, by its id. */
  readonly #saving = new Map<number, Transfer>()
  readonly #collected = new Set<number>()
  readonly #budget = new Budget(MAX_DOWNLOAD_BYTES)

  constructor(private readonly changed: Signal) {
    super()
    this.setMaxListeners(0)
  }

  report(tab: Tab, frame: number, report: DownloadReport): void {
    const key = `${tab.id} ${frame} ${report.id}`
    const transfer = this.#arriving.get(key)
    if (report.is === 'download') {
      const url = realUrl(report.url)
      if (report.repeated) this.emit('repeated', { url })
      // Each has a price, or a page could fill memory with empty ones.
      if (!this.#budget.take(url.length + 10_000) && this.unclaimed.length > 100) return
      this.#arriving.set(key, this.#begin(new Transfer(tab.id, url, fileName({ ...report, url }), report.contentType)))
    } else if (transfer && report.is === 'downloadChunk') this.#add(transfer, toBuffer(report.data))
    else if (transfer && report.is === 'downloadEnd') {
      transfer.failure ??= report.failure
      transfer.done = true
      this.#arriving.delete(key)
    }
  }

  /** A file that a page was reading is lost with that page. By default, for all frames of the tab. */
  abandon(tab: Tab, frame?: number): void {
    for (const [key, transfer] of this.#arriving) {
      if (!key.startsWith(frame === undefined ? `${tab.id} ` : `${tab.id} ${frame} `)) continue
      Object.assign(transfer, { done: true, failure: 'its page was left before it had arrived' })
      this.#arriving.delete(key)
    }
  }

  /** Reads a file that the browser's own downloader has saved, and has it deleted. */
  async collect(tab: Tab, { id, url, contentType, path, failure, pending }: SavedFile): Promise<void> {
    if (this.#collected.has(id)) return
    // The name on disk has " (1)" in it if the folder has such a file already.
    const name = fileName({
      url,
      name: basename(path).replace(/ \(\d+\)(?=(?:\.\w+)*$)/, ''),
      contentType,
      disposition: '',
    })
    const transfer = this.#saving.get(id) ?? this.#begin(new Transfer(tab.id, realUrl(url), name, contentType))
    this.#saving.set(id, transfer)
    this.changed.notify()
    if (pending) return
    this.#collected.add(id)
    try {
      if (failure || (await stat(path)).size > MAX_DOWNLOAD_BYTES) transfer.failure = failure ?? TOO_LARGE
      else this.#add(transfer, await readFile(path))
      await tab.send('net.discard', { download: id })
    } catch (error) {
      if (transfer.chunks.length === 0) transfer.failure ??= messageOf(error)
    }
    transfer.done = true
    this.changed.notify()
  }

  #begin(transfer: Transfer): Transfer {
    this.unclaimed.push(transfer)
    this.emit('begin', transfer)
    return transfer
  }

  #add(transfer: Transfer, bytes: Buffer): void {
    if (this.#budget.take(bytes.length)) transfer.chunks.push(bytes)
    else transfer.failure = TOO_LARGE
  }
}

function decoded(text: string): string {
  return new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? text
}

/** RFC 6266, then the link's own name, then the URL's. The page chose it, so it can hold no path. */
export function fileName({
  url,
  name,
  contentType,
  disposition,
}: Record<'url' | 'name' | 'contentType' | 'disposition', string>): string {
  const extended = /filename\*=[\w-]+'[^']*'([^;]+)/i.exec(disposition)?.[1]
  const [, quoted, bare] = /filename=(?:"((?:[^"\\]|\\.)*)"|([^;]+))/i.exec(disposition) ?? []
  const fromHeader = decoded(extended ?? quoted?.replace(/\\(.)/g, '$1') ?? bare?.trim() ?? '')
  const fromUrl = /^https?:/.test(url) ? decoded(/([^/?]*)(?:\?|$)/.exec(url)?.[1] ?? '') : ''
  const safe =
    (fromHeader || name || fromUrl).replace(/[/\\:*?"<>|\p{Cc}]/gu, '_').replace(/^[. ]+|[. ]+$/g, '') || 'download'
  const type = mediaType(contentType)
  const extension =
    type === 'text/plain'
      ? 'txt'
      : Object.keys(mimes).find((key) => mimes[key] === type && !type.endsWith('octet-stream'))
  return /\.[a-z\d]+$/i.test(safe) || fromHeader || !extension ? safe : `${safe}.${extension}`
}
