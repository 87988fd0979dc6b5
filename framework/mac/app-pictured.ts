import { PNG } from 'pngjs'
import { queryOf } from '../locators/finder.ts'
import { hasCode, RidealongError } from '../protocol/errors.ts'
import type { Query } from '../protocol/query.ts'
import type { PictureOptions } from '../screenshot/options.ts'
import type { Pictured } from '../screenshot/pictured.ts'
import { redactor } from '../secrets/redactor.ts'
import type { Scope } from '../steps/scope.ts'
import { areaOf, intersect, moved } from '../tree/box.ts'
import type { Box } from '../tree/node.ts'
import type { AppLink } from './link.ts'
import { toPicture, type Picture } from './picture.ts'
import type { NodeReport } from './wire.ts'

const WEB_ONLY = ['fullPage', 'maxEdge', 'mode', 'style'] as const
const GREY = 0x808080ff
const ANY_TEXT: Query = [{ by: 'text', pattern: { regex: '\\S', flags: '' } }]

/** An app with no tree has no text to look through. */
function noTree(error: unknown): NodeReport[] {
  if (hasCode(error, 'ElementNotFound')) return []
  throw error
}

function rgbaOf(colour: string): number {
  const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(colour)?.[1]
  if (!digits) throw new RidealongError('InvalidArgument', `in an app, maskColor is written as #rrggbb, not ${colour}`)
  return parseInt(`${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}ff`, 16)
}

function paint({ image, origin, scale }: Picture, box: Box, rgba: number): void {
  const { x, y, width, height } = moved(box, -origin.x, -origin.y)
  const [left, right] = [Math.max(0, Math.floor(x * scale)), Math.min(image.width, Math.ceil((x + width) * scale))]
  const [top, bottom] = [Math.max(0, Math.floor(y * scale)), Math.min(image.height, Math.ceil((y + height) * scale))]
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) image.data.writeUInt32BE(rgba, (row * image.width + column) * 4)
  }
}

/** Each new pixel is the mean of those that it covers. */
export function rescale(image: PNG, factor: number): PNG {
  if (factor === 1) return image
  const size = (length: number): number => Math.max(1, Math.round(length * factor))
  const scaled = new PNG({ width: size(image.width), height: size(image.height) })
  const span = (index: number, limit: number): [number, number] => {
    const start = Math.min(Math.floor(index / factor), limit - 1)
    return [start, Math.min(Math.max(start + 1, Math.floor((index + 1) / factor)), limit)]
  }
  for (let at = 0; at < scaled.data.length; at++) {
    const pixel = at >> 2
    const [left, right] = span(pixel % scaled.width, image.width)
    const [top, bottom] = span(Math.floor(pixel / scaled.width), image.height)
    let sum = 0
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) sum += image.data[(y * image.width + x) * 4 + (at & 3)]!
    }
    scaled.data[at] = Math.round(sum / ((right - left) * (bottom - top)))
  }
  return scaled
}

/** An app's front window, or what a query matches, as `toMatchScreenshot` and the report see it. */
export class AppPictured implements Pictured {
  readonly scope: Scope

  constructor(
    private readonly app: AppLink,
    private readonly query: Query,
    readonly description: string,
  ) {
    this.scope = app.scope
  }

  async picture(options: PictureOptions & { fullPage?: boolean; timeout: number }): Promise<{ png: Buffer }> {
    const { mask = [], maskColor = '#ff00ff', maskSecrets = true, scale = 'css', clip } = options
    const refused = WEB_ONLY.find((name) => options[name] && options[name] !== 'pixels')
    if (refused) throw new RidealongError('Unsupported', `a picture of an app has no option \`${refused}\``)

    const { link, pid } = this.app
    const bridge = await link.bridge()
    const how = { title: `take a picture of ${this.description}`, timeout: link.timeout(options), pid }
    const read = (query: Query): Promise<NodeReport[]> => bridge.call('read', { query }, how)
    const taken = await bridge.call('capture', { query: this.query }, how)
    if (clip) taken.clip = intersect(taken.clip, moved(clip, taken.clip.x, taken.clip.y))
    if (areaOf(taken.clip) === 0) throw new RidealongError('InvalidArgument', `the clip is outside ${this.description}`)
    const picture = toPicture(taken)

    // A secure field draws only dots, but a secret may be on show elsewhere.
    const texts = maskSecrets
      ? await bridge.call('read', { query: ANY_TEXT }, { ...how, timeout: 0 }).catch(noTree)
      : []
    for (const { box, text } of texts) if (box && redactor.text(text) !== text) paint(picture, box, GREY)
    for (const locator of mask) {
      for (const { box } of await read(queryOf(locator, 'mask'))) if (box) paint(picture, box, rgbaOf(maskColor))
    }
    const wanted = scale === 'css' ? 1 : scale === 'device' ? picture.scale : scale
    return { png: PNG.sync.write(rescale(picture.image, wanted / picture.scale)) }
  }
}
