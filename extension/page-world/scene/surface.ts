import type { CanvasKind, DrawOperation } from '../../../framework/shared/protocol/scene.ts'
import type { Box, Size } from '../../../framework/shared/tree/node.ts'
import { DisplayList } from './display-list.ts'
import type { Clip } from './mark.ts'
import { Pen } from './outline.ts'

export type Canvas = HTMLCanvasElement | OffscreenCanvas
export type Logged = Omit<DrawOperation, 'canvas'>

const LOG_LENGTH = 5000

/** What is known of one canvas. It lasts as long as the canvas does. */
export class Surface {
  readonly list = new DisplayList()
  readonly pen = new Pen()
  kind: CanvasKind = 'blank'
  version = 0
  /** The context has no alpha channel. */
  opaque = false
  /** It has pixels from before it was observed. */
  incomplete = false
  /** What went wrong in the observing. The page must not suffer for it. */
  failure: string | undefined
  /** Whether `pen.matrix` is the context's transform. */
  matrixKnown = false
  size: Size
  clip: Clip
  /** The clips of the states that `save()` keeps. */
  readonly saved: Clip[] = []
  #log: Logged[] = []
  readonly #resizes: MutationObserver | undefined

  constructor(readonly canvas: Canvas) {
    this.size = { width: canvas.width, height: canvas.height }
    this.clip = { box: this.bounds, regions: [] }
    if (canvas instanceof OffscreenCanvas) return
    // Setting a size clears a canvas even if the size stays the same, and by attribute as well as by property.
    this.#resizes = new MutationObserver(() => this.resized())
    this.#resizes.observe(canvas, { attributeFilter: ['width', 'height'] })
  }

  get bounds(): Box {
    return { x: 0, y: 0, ...this.size }
  }

  /** The latest calls, oldest first. */
  get log(): Logged[] {
    return this.#log.slice(-LOG_LENGTH)
  }

  note(entry: Logged): void {
    if (this.#log.push(entry) > 1.5 * LOG_LENGTH) this.#log = this.log
  }

  /** Takes in a resizing that has not been reported yet. */
  sync(): this {
    if (this.#resizes?.takeRecords().length) this.resized()
    return this
  }

  resized(): void {
    this.size = { width: this.canvas.width, height: this.canvas.height }
    this.note({ op: 'resize', args: [this.size.width, this.size.height] })
    this.reset()
  }

  reset(): void {
    this.clear()
    this.pen.beginPath()
    this.matrixKnown = false
    this.saved.length = 0
    this.clip = { box: this.bounds, regions: [] }
  }

  clear(): void {
    this.list.clear()
    this.version++
    this.incomplete = false
    this.failure = undefined
  }
}

const surfaces = new WeakMap<object, Surface>()

export function knownSurface(canvas: object): Surface | undefined {
  return surfaces.get(canvas)?.sync()
}

export function surfaceOf(canvas: Canvas): Surface {
  let surface = knownSurface(canvas)
  if (!surface) surfaces.set(canvas, (surface = new Surface(canvas)))
  return surface
}

/** Makes a canvas element show what is drawn on the offscreen canvas that controls it. */
export function shareSurface(element: HTMLCanvasElement, surface: Surface): void {
  surfaces.set(element, surface)
}
