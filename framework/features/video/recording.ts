import { mkdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import type { VideoSettings } from '../../core/options/video-options.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Size } from '../../shared/tree/node.ts'
import type { VideoFrame } from './webm.ts'

const DEFAULT_SIDE = 800
const DEFAULT_FPS = 25
/** Past this the oldest frames are dropped, since a failure is at the end. */
const MAX_BYTES = 200 * 1024 * 1024

function sizeFor({ width, height }: Size): Size {
  const scale = Math.min(1, DEFAULT_SIDE / Math.max(width, height))
  const even = (side: number): number => Math.floor((side * scale) / 2) * 2
  return { width: even(width), height: even(height) }
}

/** The video of one tab. Its frames are in memory until it is finished. */
export class VideoRecording {
  /** Resolves when it has been finished, with whether there is a file. */
  readonly written: Promise<boolean>
  readonly #size: Size
  readonly #frames: VideoFrame[] = []
  #bytes = 0
  #end!: (keep: boolean) => void

  constructor(
    private readonly tab: Tab,
    readonly path: string,
    private readonly settings: VideoSettings,
  ) {
    this.#size = settings.size ?? sizeFor(tab.options.viewport)
    this.written = new Promise<boolean>((resolve) => (this.#end = resolve)).then((keep) => keep && this.#write())
    // Whoever waits for the file hears why it could not be written.
    void Promise.allSettled([this.written])
    tab.on('videoFrame', ({ time, webp }) => this.#add({ time, webp: Buffer.from(webp, 'base64') }))
    tab.on('closed', () => this.#end(true))
  }

  async start(): Promise<void> {
    const starting = this.tab.send('video.start', { size: this.#size, fps: this.settings.fps ?? DEFAULT_FPS })
    // A popup may have done its work and closed itself by then.
    await starting.catch((error: Error) => this.tab.closed ?? Promise.reject(error))
  }

  /** Ends it before its tab closes. Without `keep`, no file is written from now on. */
  async finish(keep = true): Promise<boolean> {
    // If the tab is gone, the video has what came before.
    if (keep && !this.tab.closed) await Promise.allSettled([this.tab.lease.send('video.stop', { tab: this.tab.id })])
    this.#end(keep)
    return this.written
  }

  /** Waits for the file. */
  async file(): Promise<string> {
    if (await this.written) return this.path
    throw new RidealongError('PageClosed', 'the page has no video', 'It was closed before it had drawn anything.')
  }

  #add(frame: VideoFrame): void {
    this.#frames.push(frame)
    this.#bytes += frame.webp.length
    while (this.#bytes > MAX_BYTES) this.#bytes -= this.#frames.shift()!.webp.length
  }

  async #write(): Promise<boolean> {
    const frames = this.#frames.splice(0)
    this.#bytes = 0
    if (frames.length === 0) return false
    // Most runs make no video, and should not have to load the muxer.
    const { toWebm } = await import('./webm.ts')
    await mkdir(dirname(this.path), { recursive: true })
    await writeFile(this.path, await toWebm(frames, this.#size))
    return true
  }
}
