/**
 * Films a tab. A service worker has no video encoder, but a lossy WebP picture is a VP8 key frame, which a WebM file
 * takes as it is. Each frame is sent at once, so a page that closes or crashes has its video up to then.
 */
import type { videoCommands } from '../../../framework/shared/protocol/commands/video.ts'
import { payloadBytes, toBase64 } from '../../../framework/shared/protocol/net/payload.ts'
import { pause } from '../../../framework/shared/signal.ts'
import type { Size } from '../../../framework/shared/tree/node.ts'
import { type DebuggerHold, holdDebugger } from '../debugger/debugger.ts'
import type { WorkerHandlers } from '../hub/client.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { tabOf } from '../tabs/tabs.ts'

const QUALITY = 0.75
/** A page that hangs gives no last picture. */
const LAST_PICTURE_MS = 3000

class Camera {
  readonly #canvas: OffscreenCanvas
  /** The latest picture that has not been encoded. One that comes meanwhile takes its place. */
  #next: { jpeg: string; time: number } | undefined
  #encoding: Promise<unknown> | undefined

  constructor(
    private readonly tab: OwnedTab,
    { width, height }: Size,
    private readonly fps: number,
  ) {
    this.#canvas = new OffscreenCanvas(width, height)
  }

  /** Resolves when all pictures so far have been sent. */
  add(jpeg: string): Promise<unknown> {
    this.#next = { jpeg, time: Date.now() }
    return (this.#encoding ??= this.#drain())
  }

  async #drain(): Promise<void> {
    for (let frame = this.#next; frame; frame = this.#next) {
      this.#next = undefined
      await Promise.allSettled([this.#send(frame.jpeg, frame.time), pause(1000 / this.fps)])
    }
    this.#encoding = undefined
  }

  async #send(jpeg: string, time: number): Promise<void> {
    const picture = await createImageBitmap(new Blob([payloadBytes({ base64: jpeg })]))
    const { width, height } = this.#canvas
    const scale = Math.min(width / picture.width, height / picture.height, 1)
    const pen = this.#canvas.getContext('2d', { alpha: false })!
    pen.fillStyle = 'gray'
    pen.fillRect(0, 0, width, height)
    pen.imageSmoothingQuality = 'high'
    pen.drawImage(picture, 0, 0, picture.width * scale, picture.height * scale)
    picture.close()
    const webp = await this.#canvas.convertToBlob({ type: 'image/webp', quality: QUALITY })
    this.tab.emit('videoFrame', { time, webp: toBase64(new Uint8Array(await webp.arrayBuffer())) })
  }
}

const filming = new WeakMap<OwnedTab, { camera: Camera; hold: DebuggerHold }>()

async function start(tab: OwnedTab, size: Size, fps: number): Promise<void> {
  const camera = new Camera(tab, size, fps)
  const screencast = { format: 'jpeg', quality: 90, maxWidth: size.width, maxHeight: size.height }
  const hold = await holdDebugger(tab, {
    purpose: 'a video',
    passive: true,
    setUp: (root) =>
      Promise.all([
        // A covered page draws no frames without this.
        tab.client.throwaway || root.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
        root.send('Page.startScreencast', screencast),
      ]),
    onEvent(session, method, { data, sessionId }: { data: string; sessionId: number }) {
      if (method !== 'Page.screencastFrame') return
      void Promise.allSettled([session.send('Page.screencastFrameAck', { sessionId }), camera.add(data)])
    },
  })
  filming.set(tab, { camera, hold })
}

/** What the last step has changed may not have been drawn yet, so the video ends on a picture taken now. */
async function stop(tab: OwnedTab): Promise<void> {
  const { camera, hold } = filming.get(tab) ?? {}
  if (!camera || !hold || !filming.delete(tab)) return
  const [, last] = await Promise.allSettled([
    Promise.race([hold.send('Page.stopScreencast'), pause(LAST_PICTURE_MS)]),
    Promise.race([hold.send<{ data: string }>('Page.captureScreenshot', { format: 'jpeg' }), pause(LAST_PICTURE_MS)]),
  ])
  if (last.status === 'fulfilled' && last.value) await camera.add(last.value.data)
}

export const videoHandlers: WorkerHandlers<keyof typeof videoCommands> = {
  'video.start': ({ tab, size, fps }, client) => start(tabOf(client, tab), size, fps),
  'video.stop': ({ tab }, client) => stop(tabOf(client, tab)),
}
