/** Follows what a page does with its canvases. Each native call is made first, so an error is the browser's own. */
import type { CanvasKind } from '../../../framework/shared/protocol/scene.ts'
import { matrixOf } from '../../../framework/shared/tree/matrix.ts'
import { wrapAccessor, wrapMethod } from '../input/wrap.ts'
import { bitmaps, contentOf, isOpaqueImage } from './images.ts'
import { nameOf, narrowClip, PAINTERS, seeThrough, solidPatterns, type Context } from './painting.ts'
import { callPen, PATH_METHODS } from './paths.ts'
import { alphasOf } from './scratch.ts'
import { knownSurface, shareSurface, surfaceOf, type Canvas, type Logged, type Surface } from './surface.ts'

type Follower = (surface: Surface, context: Context, args: unknown[]) => void

const KINDS: Record<string, CanvasKind> = { '2d': '2d', bitmaprenderer: 'bitmap', webgpu: 'webgpu' }
const TRANSFORMS = ['resetTransform', 'rotate', 'scale', 'setTransform', 'transform', 'translate']
const SEE_THROUGH = /transparent|\/|^#(?:.{3}[^f]|.{6}(?!ff)..)$|(?:,.*){3}(?<!, ?1)\)/i

function loggable(arg: unknown): unknown {
  if (typeof arg !== 'object' || arg === null) return arg
  return Array.isArray(arg) ? arg.map(loggable) : Object.prototype.toString.call(arg).slice(8, -1)
}

function entryOf(op: string, args: unknown[], surface: Surface, context: Context): Logged {
  const entry: Logged = { op, args: args.map(loggable) }
  if (!(op in PAINTERS)) return entry
  entry.transform = surface.pen.matrix
  if (/^(?:fill|stroke)/.test(op)) entry.style = nameOf(op[0] === 'f' ? context.fillStyle : context.strokeStyle)
  if (op.endsWith('Text')) entry.font = context.font
  return entry
}

/** Whether a canvas that we meet late has anything on it. */
export function hasPixels(canvas: Canvas): boolean {
  if (canvas.width === 0 || canvas.height === 0) return false
  return alphasOf(canvas, [0, 0, canvas.width, canvas.height], 128)?.some(Boolean) ?? true
}

function follow(prototype: Context, op: string, follower: Follower, needsMatrix = true): void {
  wrapMethod(prototype, op, (native, context, args) => {
    const result = native(...args)
    const surface = surfaceOf(context.canvas)
    try {
      if (surface.kind !== '2d') Object.assign(surface, { kind: '2d', incomplete: true })
      if (needsMatrix && !surface.matrixKnown) {
        surface.pen.matrix = matrixOf(context.getTransform())
        surface.matrixKnown = true
      }
      surface.note(entryOf(op, args, surface, context))
      follower(surface, context, args)
    } catch (error) {
      surface.failure = `following its ${op}() failed with ${String(error)}`
    }
    return result
  })
}

function observeContext(prototype: Context): void {
  for (const [op, painter] of Object.entries(PAINTERS)) follow(prototype, op, painter)
  for (const op of PATH_METHODS) follow(prototype, op, ({ pen }, _context, args) => callPen(pen, op, args))
  for (const op of TRANSFORMS) follow(prototype, op, (surface) => (surface.matrixKnown = false), false)
  follow(prototype, 'clip', (surface, _context, args) => narrowClip(surface, args))
  follow(prototype, 'beginPath', ({ pen }) => pen.beginPath(), false)
  follow(prototype, 'reset', (surface) => surface.reset(), false)
  follow(prototype, 'save', ({ saved, clip }) => saved.push(clip), false)
  const restore: Follower = (surface) =>
    Object.assign(surface, { clip: surface.saved.pop() ?? surface.clip, matrixKnown: false })
  follow(prototype, 'restore', restore, false)
  wrapMethod<Context, [CanvasImageSource, string | null]>(prototype, 'createPattern', (native, _context, args) => {
    const pattern = native(...args) as CanvasPattern | null
    if (pattern && (args[1] || 'repeat') === 'repeat' && isOpaqueImage(args[0])) solidPatterns.add(pattern)
    return pattern
  })
}

function observeGetContext(prototype: Canvas, late: boolean): void {
  wrapMethod<Canvas, [string, { alpha?: unknown }?]>(prototype, 'getContext', (native, canvas, args) => {
    const context = native(...args)
    const surface = context ? surfaceOf(canvas) : undefined
    if (surface?.kind === 'blank' || surface?.kind === 'worker') {
      surface.kind = KINDS[args[0]] ?? 'webgl'
      surface.opaque = args[1]?.alpha === false
      surface.incomplete = late && surface.kind === '2d' && !surface.opaque && hasPixels(canvas)
    }
    return context
  })
}

/** A bitmap of a canvas takes its objects along. */
function observeBitmaps(): void {
  wrapMethod(OffscreenCanvas.prototype, 'transferToImageBitmap', (native, canvas) => {
    const content = contentOf(canvas)
    const bitmap = native() as ImageBitmap
    if (content) bitmaps.set(bitmap, content)
    knownSurface(canvas)?.clear()
    return bitmap
  })
  wrapMethod<Window, [object]>(window, 'createImageBitmap', (native, _window, args) => {
    const content = args.length === 1 ? contentOf(args[0]) : undefined
    const made = native(...args) as Promise<ImageBitmap>
    return content ? made.then((bitmap) => (bitmaps.set(bitmap, content), bitmap)) : made
  })
}

/** With `late`, the page's scripts have been running without the hooks. */
export function observeCanvases(late: boolean): void {
  observeContext(CanvasRenderingContext2D.prototype)
  observeContext(OffscreenCanvasRenderingContext2D.prototype)
  observeGetContext(HTMLCanvasElement.prototype, late)
  observeGetContext(OffscreenCanvas.prototype, late)
  observeBitmaps()
  for (const side of ['width', 'height']) {
    wrapAccessor(OffscreenCanvas.prototype, side, 'set', (native, canvas, args) => {
      native(...args)
      knownSurface(canvas)?.resized()
    })
  }
  // It counts as a worker's until this thread asks it for a context.
  wrapMethod(HTMLCanvasElement.prototype, 'transferControlToOffscreen', (native, element) => {
    const offscreen = native() as OffscreenCanvas
    shareSurface(element, Object.assign(surfaceOf(offscreen), { kind: 'worker' }))
    return offscreen
  })
  wrapMethod(CanvasGradient.prototype, 'addColorStop', (native, gradient, args) => {
    native(...args)
    if (SEE_THROUGH.test(String(args[1]))) seeThrough.add(gradient)
  })
}
