import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'ridealong'
import { CORNERS, cornerSquares, html, pixels } from './pixels.ts'

test.override({ viewport: { width: 400, height: 300 } })

const BARS = html(`
  <header style="position:fixed;top:0;width:100%;height:40px;background:#ff0000;transition:all 1s"></header>
  <div style="height:300px;background:#111111"></div>
  <div style="height:300px;background:#222222"><p style="margin:0;position:sticky;top:40px;height:20px;background:#00ff00"></p></div>
  <div style="height:250px;background:#333333"></div>
  <footer style="position:fixed;bottom:0 !important;width:100%;height:30px;background:#0000ff"></footer>`)
const ONCE = ['#ff0000 x40', '#111111 x260', '#00ff00 x20', '#222222 x280', '#333333 x220', '#0000ff x30']

test('five captures back to back each show the latest change', async ({ page }) => {
  await page.setContent(html(cornerSquares))
  for (const colour of ['#110000', '#002200', '#000033', '#444400', '#005555']) {
    await page.evaluate((background) => void (document.body.style.background = background), colour)
    const picture = pixels(await page.screenshot())
    expect([picture.size, picture.at(200, 150), picture.corners()]).toEqual(['400x300', colour, CORNERS])
  }
})

test('a full page shows each fixed and sticky bar once, and the page is left as it was', async ({ page }) => {
  await page.setContent(BARS)
  await page.evaluate(() => scrollTo(0, 123))
  const state = () =>
    page.evaluate(() => [
      scrollY,
      document.querySelector('footer')!.getBoundingClientRect().y,
      document.getAnimations().length,
      document.adoptedStyleSheets.length,
    ])
  const before = await state()
  const picture = pixels(await page.screenshot({ fullPage: true }))
  expect([picture.size, picture.column(398)]).toEqual(['400x850', ONCE])
  expect(await state()).toEqual(before)
})

test('an element that is larger than its scrolling box and the viewport is whole, with no bar over it', async ({
  page,
}) => {
  await page.setContent(
    html(`<nav style="position:fixed;top:0;width:100%;height:60px;background:#ff00ff;z-index:1"></nav>
      <div style="margin-top:500px;height:280px;overflow:auto;border:3px solid">
        <main style="position:relative;width:500px;height:400px;background:#808080">${cornerSquares}</main>
      </div>`),
  )
  const picture = pixels(await page.getByRole('main').screenshot())
  expect([picture.size, picture.corners()]).toEqual(['500x400', CORNERS])
  expect(picture.colours()).toEqual(new Set([...CORNERS, '#808080']))
})

test('an element in a frame of another origin, with a mask inside the frame', async ({ page, baseURL }) => {
  await page.goto('/screenshot/')
  const other = new URL('/screenshot/card.html', baseURL!.replace('127.0.0.1', 'localhost'))
  await page.setContent(
    html(`<iframe src="${other}" style="margin-top:700px;border:5px solid;width:300px;height:150px"></iframe>`),
  )
  const frame = page.frameLocator('iframe')
  const picture = pixels(await frame.getByRole('main').screenshot({ mask: [frame.getByRole('time')] }))
  expect([picture.size, picture.corners()]).toEqual(['200x240', CORNERS])
  expect(picture.column(100)).toEqual(['#808080 x130', '#ff00ff x40', '#808080 x70'])
})

test('a region, a scale, a longest edge, JPEG, WebP and a file', async ({ page, onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'pictures-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  await page.setContent(BARS)
  const region = await page.screenshot({ fullPage: true, clip: { x: 10, y: 290, width: 50, height: 40 }, scale: 1 })
  expect(pixels(region).column(0)).toEqual(['#111111 x10', '#00ff00 x20', '#222222 x10'])
  expect(pixels(await page.screenshot({ scale: 2, maxEdge: 600 })).size).toBe('600x450')
  const path = join(folder, 'new', 'page.jpg')
  const jpeg = await page.screenshot({ path, quality: 50 })
  expect([jpeg.toString('hex', 0, 3), readFileSync(path).equals(jpeg)]).toEqual(['ffd8ff', true])
  expect((await page.screenshot({ type: 'webp' })).toString('latin1', 8, 12)).toBe('WEBP')
})

test('secrets are greyed out on request, and our own interface never shows', async ({ page }) => {
  await page.setContent(
    html(`<style>input, p { display: block; margin: 0; padding: 0; border: 0; width: 400px; height: 30px }</style>
      <input type="password" value="correct horse battery"><input autocomplete="cc-number" value="4242 4242">
      <p>Authorization: Bearer abcdef0123456789abcdef0123456789</p>
      <div data-ridealong-ui style="all:initial !important;position:fixed !important;inset:0 !important;background:red !important"></div>`),
  )
  const picture = pixels(await page.screenshot({ maskSecrets: true }))
  expect(picture.colours().size).toBe(2)
  expect(picture.column(20)).toEqual([expect.stringMatching(/^#(7f|80){3} x90$/), '#ffffff x210'])
  await expect(page.locator('[data-ridealong-ui]')).toHaveCSS('opacity', '1')
  await expect(page.locator('p')).not.toHaveAttribute('style')
})

test("mode: 'dom' draws the viewport, the full page and an element", async ({ page }) => {
  await page.setContent(BARS)
  await page.evaluate(() => scrollTo(0, 100))
  const viewport = pixels(await page.screenshot({ mode: 'dom' }))
  expect([viewport.size, viewport.column(9)]).toEqual([
    '400x300',
    ['#ff0000 x40', '#111111 x160', '#00ff00 x20', '#222222 x50', '#0000ff x30'],
  ])
  expect(pixels(await page.screenshot({ mode: 'dom', fullPage: true })).column(9)).toEqual(ONCE)
  await page.goto('/screenshot/card.html')
  const card = pixels(await page.getByRole('main').screenshot({ mode: 'dom', mask: [page.getByRole('time')] }))
  expect([card.size, card.corners(), card.at(100, 150)]).toEqual(['200x240', CORNERS, '#ff00ff'])
})

test('what cannot be pictured is refused with the reason', async ({ page }) => {
  await page.setContent(html('<p hidden>Gone</p>'))
  await expect(page.getByText('Gone').screenshot({ timeout: 50 })).rejects.toThrow('is not visible')
  await expect(page.screenshot({ clip: { x: 900, y: 0, width: 5, height: 5 } })).rejects.toThrow('outside the viewport')
  await expect(page.screenshot({ fullpage: true } as never)).rejects.toThrow(/no option `fullpage`[^]*fullPage/)
  await expect(page.screenshot({ maskColor: 'pinkish', mode: 'dom' })).rejects.toThrow('is not a CSS colour')
  await expect(page.screenshot({ quality: 50 })).rejects.toThrow('a PNG has no `quality`')
  await expect(page.screenshot({ path: 'page.gif' })).rejects.toThrow('names no type of picture')
  await expect(page.screenshot({ mask: ['p'] as never })).rejects.toThrow('`mask` takes locators')
})
