import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { rescale } from './app-pictured.ts'
import { toPicture } from './picture.ts'

test('an element is cut from a Retina window, and scaled to one pixel a point', () => {
  const window = new PNG({ width: 8, height: 4 })
  for (let pixel = 0; pixel < 32; pixel++) window.data.set([pixel * 2, 0, 0, 255], pixel * 4)
  const capture = {
    format: 'png',
    data: PNG.sync.write(window).toString('base64'),
    frame: { x: -10, y: 20, width: 4, height: 2 },
  } as const

  const { image, origin, scale } = toPicture({ capture, clip: { x: -9, y: 21, width: 2, height: 1 } })
  expect({ origin, scale, width: image.width, height: image.height }).toEqual({
    origin: { x: -9, y: 21 },
    scale: 2,
    width: 4,
    height: 2,
  })
  expect([...rescale(image, 1 / scale).data]).toEqual([45, 0, 0, 255, 49, 0, 0, 255])
})
