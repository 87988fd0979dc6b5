/** Puts a picture together from as many captures of the viewport as its subject needs. */
import type { View } from '../../../framework/shared/protocol/commands/picture.ts'
import { intersect, moved } from '../../../framework/shared/tree/box.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import { Covered, type Camera } from './cameras.ts'
import { decode, Sheet } from './sheet.ts'
import type { Shoot } from './shoot.ts'

/** Layout works in 64ths of a pixel, and a transform adds rounding errors. */
const SLACK = 0.01

/** The box widened to whole pixels, as Playwright does. */
function enclosing({ x, y, width, height }: Box): Box {
  const [left, top] = [Math.floor(x + SLACK), Math.floor(y + SLACK)]
  return { x: left, y: top, width: Math.ceil(x + width - SLACK) - left, height: Math.ceil(y + height - SLACK) - top }
}

/** The viewport changed its size under the picture, as when the debugger's bar slides in or out. */
export class Resized extends Error {}

export async function stitch(shoot: Shoot, camera: Camera): Promise<Sheet> {
  const size = await shoot.screen(0)
  const start = { x: 0, y: 0 }
  await shoot.reveal(start)
  // What loads may change the subject's size.
  await shoot.loaded()
  const first = await shoot.reveal(start)
  const whole = enclosing(first.box)
  const placeIn = ({ box }: View): Box => moved(whole, box.x - first.box.x, box.y - first.box.y)
  let sheet: Sheet | undefined

  /** Captures what shows from `at` on, and gives the far corner of that; `undefined` if nothing new can be shown. */
  async function capturePart(at: Point): Promise<Point | undefined> {
    const from = { x: at.x / whole.width, y: at.y / whole.height }
    const endOf = (view: View): Point => {
      const place = placeIn(view)
      const part = intersect(place, view.clip)
      const reach = (length: number, whole: number): number => (length > whole - 1 ? whole : Math.floor(length + SLACK))
      return {
        x: reach(part.x + part.width - place.x, whole.width),
        y: reach(part.y + part.height - place.y, whole.height),
      }
    }
    if (sheet) {
      const end = endOf(await shoot.reveal(from))
      if (end.x <= at.x || end.y <= at.y) return undefined
      await shoot.loaded()
    }
    const { image, state } = await camera.capture(async () => {
      // The page has had time to answer the scrolling, say by fixing its header.
      if (sheet) await shoot.painted()
      const view = await shoot.reveal(from)
      const screen = await shoot.painted()
      if (!screen.painting) throw new Covered()
      return { view, screen, masks: await shoot.masks(true) }
    })
    const after = await shoot.screen(0)
    if (!after.painting) throw new Covered()
    if ([state.screen, after].some(({ width, height }) => width !== size.width || height !== size.height))
      throw new Resized()

    const place = placeIn(state.view)
    const bitmap = await decode(image)
    const { width, ratio } = state.screen
    // The viewport's size is rounded, so the page's own ratio is the exact one wherever it fits the image.
    sheet ??= new Sheet(whole, Math.abs(bitmap.width - width * ratio) <= ratio + 1 ? ratio : bitmap.width / width)
    sheet.draw(bitmap, intersect(place, enclosing(state.view.clip)), place)
    for (const mask of state.masks) sheet.mask(moved(intersect(mask, state.view.clip), -place.x, -place.y))
    return endOf(state.view)
  }

  for (let y = 0; y < whole.height;) {
    let bottom = whole.height
    for (let x = 0; x < whole.width;) {
      const end = await capturePart({ x, y })
      if (!end || end.x <= x) break
      x = end.x
      bottom = Math.min(bottom, end.y)
    }
    if (bottom <= y) break
    y = bottom
  }
  return sheet!
}
