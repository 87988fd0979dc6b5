import type { FrameTarget } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentMethod, Params, Result } from '../../../framework/shared/protocol/commands/index.ts'
import type { PictureRequest, Screen, View } from '../../../framework/shared/protocol/commands/picture.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import { DocumentGone, DocumentPort } from '../documents/document-port.ts'
import { readyPort } from '../documents/documents.ts'
import { boxInTopFrame, fromTop, FrameHop, withFramePath, type FramePath } from '../documents/frame-routing.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'

/** After the third callback, the frame of the first has been drawn, however slow the raster threads are. */
const FRAMES = 3
/** How long a frame that is not the subject's gets to be ready for commands. */
const BYSTANDER_MS = 1000

function readyPorts(tab: OwnedTab): DocumentPort[] {
  const frames = [...tab.frames.values()].filter(({ error }) => !error)
  return frames.map((frame) => readyPort(tab, frame)).filter((port) => port instanceof DocumentPort)
}

/** The documents that can be reached. A picture does not wait long for an advert's frame that never gets ready. */
export async function portsOf(tab: OwnedTab): Promise<DocumentPort[]> {
  const ids = new Set((await chrome.webNavigation.getAllFrames({ tabId: tab.id }))?.map(({ frameId }) => frameId))
  const awaited = (): boolean =>
    [...tab.frames].some(([id, frame]) => ids.has(id) && !frame.error && !readyPort(tab, frame))
  await tab.until(() => !awaited() || undefined, Date.now() + BYSTANDER_MS)
  return readyPorts(tab)
}

/** One picture's dealings with the documents of its tab. Each call has the whole timeout: the queue is not the page's fault. */
export class Shoot {
  #ports: DocumentPort[] = []

  constructor(
    readonly tab: OwnedTab,
    readonly path: FramePath,
    readonly request: PictureRequest,
  ) {}

  get target(): FrameTarget {
    return this.path.last.target
  }

  call<M extends ContentMethod>({ port, target }: FrameHop, method: M, params: Params<M>): Promise<Result<M>> {
    return new FrameHop(port, target, Date.now() + target.timeout).call(method, params)
  }

  /** Runs `body` with every document staged. */
  async staged<T>(body: () => Promise<T>): Promise<T> {
    this.#ports = await portsOf(this.tab)
    try {
      await this.#inEach(this.#ports, 'picture.stage', { staging: this.request.staging })
      return await body()
    } finally {
      await Promise.allSettled([this.#inEach(this.#ports, 'picture.stage', {})])
    }
  }

  /** Runs `body` with the browser's focus events kept from every document. */
  async hushed<T>(body: () => Promise<T>): Promise<T> {
    const ports = await portsOf(this.tab)
    try {
      await this.#inEach(ports, 'picture.hush', { on: true })
      return await body()
    } finally {
      await Promise.allSettled([this.#inEach(ports, 'picture.hush', { on: false })])
    }
  }

  loaded(): Promise<void> {
    return this.#inEach(this.#ports, 'picture.loaded', { strict: this.request.mustBeLoaded })
  }

  screen(frames: number): Promise<Screen> {
    const port = this.tab.ports.get(this.tab.frames.get(TOP_FRAME)?.documentId ?? '')
    if (!port) return Promise.reject(new DocumentGone())
    return this.call(new FrameHop(port, this.target, 0), 'picture.painted', { frames })
  }

  async painted(): Promise<Screen> {
    const latecomers = readyPorts(this.tab).filter((port) => !this.#ports.includes(port))
    this.#ports.push(...latecomers)
    await this.#inEach(latecomers, 'picture.stage', { staging: this.request.staging })
    const inner = this.#ports.filter(({ frameId }) => frameId !== TOP_FRAME)
    await this.#inEach(inner, 'picture.painted', { frames: FRAMES - 1 })
    return this.screen(FRAMES)
  }

  /** Scrolls to the subject from `from` on, and says where that leaves it in the top frame. */
  async reveal(from: Point): Promise<View> {
    const { area, clip } = this.request
    let view = await this.call(this.path.last, 'picture.reveal', { area, clip, from })
    for (const hop of this.path.outer.toReversed()) {
      view = await this.call(hop, 'picture.revealFrame', { inner: view, from })
    }
    return view
  }

  /** In the top frame. With `clipped`, only what shows of them. */
  async masks(clipped: boolean): Promise<Box[]> {
    const ofOne = ({ query, frame, clip }: PictureRequest['masks'][number]): Promise<Box[]> =>
      withFramePath(this.tab, { ...this.target, query, frame, ifNoFrame: [] }, async (own) => {
        const path = await fromTop(this.tab, own)
        const boxes = await path.last.call('picture.boxes', { clip, clipped })
        return Promise.all(boxes.map((box) => boxInTopFrame(path, box)))
      })
    return (await Promise.all(this.request.masks.map(ofOne))).flat()
  }

  /** A frame may go at any time, and then has nothing left to be done in it. */
  async #inEach<M extends ContentMethod>(ports: DocumentPort[], method: M, params: Params<M>): Promise<void> {
    const outcomes = await Promise.allSettled(
      ports.map((port) => this.call(new FrameHop(port, this.target, 0), method, params)),
    )
    for (const [index, outcome] of outcomes.entries()) {
      if (outcome.status === 'fulfilled') continue
      if (!(outcome.reason instanceof DocumentGone) || ports[index]!.frameId === TOP_FRAME) throw outcome.reason
    }
  }
}
