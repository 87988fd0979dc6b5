import { expect, test, type Page } from 'ridealong'
import { describe } from 'vitest'
import { html, pixels } from '../screenshot/pixels.ts'

const CANVAS = '<canvas width="400" height="200" style="display:block"></canvas>'

/** Runs `code` with `g` as the 2D context of the page's last canvas. */
const draw = (page: Page, code: string) =>
  page.evaluate(`(async () => {
    const canvas = [...document.querySelectorAll('canvas')].at(-1), g = canvas.getContext('2d')
    g.font = '20px Liberation Mono'
    ${code}
  })()`)

test('boxes follow transforms, the pixel ratio, CSS scaling, borders and scrolling', async ({ page, scene }) => {
  await page.setContent(
    html(`<div style="height:1000px"></div><div style="transform:scale(2);transform-origin:0 0">
      <canvas width="400" height="200" style="display:block;width:200px;height:100px;border:3px solid;padding:2px"></canvas></div>`),
  )
  await draw(
    page,
    `g.scale(2, 2); g.translate(50, 20); g.fillStyle = 'red'; g.fillRect(0, 0, 30, 10)
     g.save(); g.rotate(Math.PI / 2); g.fillStyle = 'blue'; g.fill(new Path2D('m20 0h30v10H20z')); g.restore()
     g.beginPath(); g.arc(100, 40, 10, 0, 7); g.fillStyle = 'lime'; g.fill(); g.stroke()
     canvas.onclick = ({ offsetX, offsetY }) => (document.title = Math.round(offsetX) + ',' + Math.round(offsetY))`,
  )
  expect(await scene.objects()).toMatchObject([
    { role: 'rect', fill: '#ff0000', box: { x: 110, y: 1050, width: 60, height: 20 } },
    { role: 'rect', fill: '#0000ff', box: { x: 90, y: 1090, width: 20, height: 60 } },
    { role: 'circle', fill: '#00ff00', stroke: '#000000', box: { x: 289, y: 1109, width: 42, height: 42 } },
  ])
  await scene.getByColor('red').click()
  await expect(page).toHaveTitle('67,27')

  const { x, y } = await scene.getByRole('circle').boundingBox()
  await expect(scene.at(x + 21, y + 21)).toHaveRole('circle')
  await expect(scene.at(x + 1, y + 1), 'the corner of its box is not on it').toBeHidden()
  const picture = pixels(await scene.getByColor('blue').screenshot())
  expect([picture.size, picture.colours()]).toEqual(['20x60', new Set(['#0000ff'])])
  expect(pixels(await page.screenshot({ mask: [scene.getByRole('circle')] })).at(x + 21, y + 21)).toBe('#ff00ff')
})

test('only what still shows is there, however the rest was taken away', async ({ page, scene }) => {
  await page.setContent(html(CANVAS))
  const OPAQUE_IMAGE = `const s = new OffscreenCanvas(9, 9).getContext('2d'); s.fillRect(0, 0, 9, 9)
    g.drawImage(await createImageBitmap(s.getImageData(0, 0, 9, 9)), 0, 0, 200, 90)`
  const PIXEL_BUFFER = `const buffer = new OffscreenCanvas(9, 9)
    buffer.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(324).fill(255), 9), 0, 0)`
  const ways = {
    'g.clearRect(0, 0, 200, 60)': '',
    'g.clearRect(93, 0, 100, 60); g.fillText("11", 94, 40)': 'Score: 11',
    'g.fillRect(0, 20, 200, 30)': '',
    'g.beginPath(); g.roundRect(0, 10, 200, 50, 9); g.fill(); g.fillText("Won", 10, 40)': 'Won',
    'g.globalCompositeOperation = "destination-out"; g.beginPath(); g.arc(60, 40, 90, 0, 7); g.fill()': '',
    'g.fillStyle = "#fff3"; for (let i = 0; i < 30; i++) g.fillRect(0, 0, 400, 200)': '',
    'canvas.setAttribute("width", 400)': '',
    'g.putImageData(new ImageData(200, 60), 0, 0)': '',
    [OPAQUE_IMAGE]: '',
    [`${PIXEL_BUFFER}; g.drawImage(buffer, 0, 0, 200, 90)`]: '',
    [`${PIXEL_BUFFER}; g.fillStyle = g.createPattern(buffer, 'repeat'); g.fillRect(0, 0, 200, 90)`]: '',
    'g.fillStyle = "#0008"; g.fillRect(0, 0, 400, 200)': 'Score: 10',
    'g.fillRect(0, 32, 400, 2); g.strokeText("Score: 10", 10, 40)': 'Score: 10',
    'g.globalCompositeOperation = "destination-over"; g.fillRect(0, 0, 400, 200)': 'Score: 10',
    'g.beginPath(); g.rect(0, 0, 50, 200); g.clip(); g.clearRect(0, 0, 400, 200); g.fillText("Score: 10", 10, 40)':
      'Score: 10',
    'g.fillText("Off the edge", 500, 40); g.globalAlpha = 0; g.fillText("Unseen", 10, 90)': 'Score: 10',
  }
  const seen: Record<string, string> = {}
  for (const code of Object.keys(ways)) {
    await draw(page, `g.reset(); g.font = '20px Liberation Mono'; g.fillText('Score: 10', 10, 40); ${code}`)
    seen[code] = await scene.text()
  }
  expect(seen).toEqual(ways)
})

test('pieces add up to lines, and labels side by side do not', async ({ page, scene }) => {
  await page.setContent(html(CANVAS))
  await draw(
    page,
    `g.font = '14px Liberation Sans'
     for (const i of [0, 1, 2]) g.fillText(i, 10 + 16 * i, 20)
     for (const i of [0, 1]) g.fillText('Col' + i, 10 + 34 * i, 50)
     g.fillText('Total:', 10, 80); g.fillText('42', 10 + g.measureText('Total: ').width, 80)
     g.fillText('Shadow', 11, 111); g.fillText('Shadow', 10, 110)
     g.fillText('A long label', 360, 140)`,
  )
  await expect(scene).toHaveText(['0', '1', '2', 'Col0', 'Col1', 'Total: 42', 'Shadow', 'A long'])
})

test('canvases that are drawn into others, several canvases, and one in a frame', async ({ page, scene, baseURL }) => {
  await page.goto('/screenshot/')
  const other = new URL('/charts/konva.html', baseURL!.replace('127.0.0.1', 'localhost'))
  await page.setContent(
    html(
      `<canvas id="first" height="50" style="display:block"></canvas>${CANVAS}<iframe src="${other}" width="700" height="300" style="border:0"></iframe>`,
    ),
  )
  await draw(
    page,
    `document.querySelector('#first').getContext('2d').fillText('Apple', 10, 20)
     const sheet = new OffscreenCanvas(200, 50), s = sheet.getContext('2d')
     s.fillText('Apple', 10, 20); s.fillText('Pear', 110, 20); s.fillRect(10, 30, 20, 10)
     g.drawImage(sheet, 0, 0, 100, 50, 100, 100, 200, 100)
     s.clearRect(0, 0, 200, 50)`,
  )
  await expect(scene).toMatchTree(`
    - /children: deep-equal
    - canvas: Apple
    - canvas:
      - text: Apple
      - rect
  `)
  expect(await scene.getByRole('rect').object()).toMatchObject({
    canvas: 1,
    box: { x: 120, y: 210, width: 40, height: 20 },
  })
  await expect(scene.getByText('Apple').click()).rejects.toThrow(/matches 2 objects:\n.*1\. text "Apple"/)
  await expect(scene.within(page.locator('#first')).getByText('Apple')).toHaveCount(1)
  expect((await scene.drawLog()).at(-1)).toMatchObject({
    canvas: 1,
    op: 'drawImage',
    args: ['OffscreenCanvas', 0, 0, 100, 50, 100, 100, 200, 100],
  })

  const frame = page.frameLocator('iframe')
  const inner = scene.within(frame)
  await inner.getByText('Bin').click()
  await expect(frame.getByRole('status')).toHaveText('clicked Bin')
  const [canvas, bin] = [
    (await frame.locator('canvas').first().boundingBox())!,
    await inner.getByRole('rect', { name: 'Bin' }).boundingBox(),
  ]
  expect(bin.x - canvas.x).toBeCloseTo(439)
  await expect(inner.at(bin.x + 10, bin.y + 10)).toHaveAccessibleName('Bin')
})

test('matchers wait for drawing, and say what is there when they fail', async ({ page, scene }) => {
  await page.setContent(
    html(
      `${CANVAS}<div hidden role="dialog" aria-label="Cookies" style="position:fixed;inset:0;background:#0008"></div>`,
    ),
  )
  await draw(page, `setTimeout(() => g.fillText('December', 10, 40), 150)`)
  await expect(scene.getByText('December')).toBeVisible()

  const soon = { timeout: 50 }
  await expect(expect(scene.getByText('Decembre')).toBeVisible(soon)).rejects.toThrow(/Nearest:\n +text "December" at/)
  await expect(expect(scene.getByText('December')).toBeHidden(soon)).rejects.toThrow('Received: visible')
  await expect(expect(scene.getByRole('text')).toHaveText('May', soon)).rejects.toThrow("Received: 'December'")
  await expect(expect(scene.getByRole('shape')).toHaveCount(1, soon)).rejects.toThrow('Received: 0')
  await expect(expect(scene.getByText('December')).toBeChecked(soon)).rejects.toThrow(
    'no meaning for an object of a scene',
  )
  await expect(scene.getByColor('reddish').count()).rejects.toThrow("'reddish' is not a CSS colour")

  await page.locator('div').evaluate((cover) => cover.removeAttribute('hidden'))
  await expect(scene.getByText('December').click(soon)).rejects.toThrow('covered by dialog "Cookies"')
  await draw(
    page,
    `let x = 0; const move = () => { g.clearRect(0, 0, 400, 200); g.fillText('Ball', x++ % 300, 90); requestAnimationFrame(move) }; move()`,
  )
  await expect(scene.getByText('Ball').click(soon)).rejects.toThrow('keeps moving')
})

test('WebGL can be panned, zoomed and read as pixels, and never passes for empty', async ({ page, scene }) => {
  await page.goto('/charts/webgl.html')
  expect(await scene.canvases()).toMatchObject([{ kind: 'webgl' }, { kind: 'worker' }])
  const map = scene.within(page.locator('#map'))
  await map.pan(100, 0)
  await map.zoomBy(1)
  const { at } = await map.pixels()
  expect([at(150, 100), at(215, 100), at(285, 100)]).toEqual(['#0000ff', '#ff0000', '#ff0000'])
  await expect.poll(() => scene.pixel(10, 210), { timeout: 10_000 }).toBe('#008000')

  await expect(map.objects()).rejects.toMatchObject({
    code: 'SceneUnreadable',
    message: expect.stringContaining('WebGL'),
  })
  await expect(scene.within(page.locator('#worked')).text({ timeout: 50 })).rejects.toThrow('drawn in a worker')
  await expect(expect(scene.getByText('Paris')).toBeHidden({ timeout: 50 })).rejects.toThrow('cannot be read')
  await expect(expect(scene).not.toContainText('Paris', { timeout: 50 })).rejects.toThrow('cannot be read')
})

test('a test that does not use scene is not observed', async ({ page }) => {
  await page.goto('/screenshot/')
  // A hook is a proxy, which has no name in its source text.
  expect(await page.evaluate('String(CanvasRenderingContext2D.prototype.fillText)')).toContain('fillText')
})

describe('after a hook has opened the page', () => {
  test.beforeEach(({ page }) => page.goto('/charts/konva.html').then(() => undefined))

  test('what it drew can be read', async ({ page, scene }) => {
    await expect(scene.getByText('Note')).toBeVisible()
    expect(await page.evaluate('String(CanvasRenderingContext2D.prototype.fillText)')).not.toContain('fillText')
  })
})
