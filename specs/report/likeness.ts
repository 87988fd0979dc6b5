/** Compares a trace, as the report draws it, with a screenshot of the page itself. */
import pixelmatch from 'pixelmatch'
import { PNG } from 'pngjs'
import { expect, type Page } from 'ridealong'

export async function drawn(page: Page) {
  await expect(page.locator('.stage')).toHaveAttribute('aria-busy', 'false')
}

/** The share of pixels in which the step on show differs from `real`, and a picture of that step. */
export async function differenceFrom(page: Page, real: Buffer) {
  const { width, height, data } = PNG.sync.read(real)
  await drawn(page)
  const style = `main { container-type: normal !important } .stage .target { display: none }
    .stage { position: fixed !important; inset: 0; z-index: 9; width: ${width}px } .stage iframe { scale: 1 !important }`
  const copy = await page.screenshot({ style, clip: { x: 0, y: 0, width, height }, scale: 'css' })
  return { share: pixelmatch(data, PNG.sync.read(copy).data, undefined, width, height) / (width * height), copy }
}

/** Where the mark is on the page of the step on show, as shares of that page's size. */
export async function markedPlace(page: Page) {
  await drawn(page)
  return page.locator('.stage .target').evaluateAll((marks) =>
    marks.map(({ style }) => ({
      x: (parseFloat(style.left) + parseFloat(style.width) / 2) / 100,
      y: (parseFloat(style.top) + parseFloat(style.height) / 2) / 100,
    })),
  )
}
