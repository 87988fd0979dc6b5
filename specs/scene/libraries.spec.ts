import { expect, test } from 'ridealong'

test('Chart.js: labels, bars, the legend and a tooltip', async ({ page, scene }) => {
  await page.goto('/charts/chartjs.html')
  await expect(scene.getByText(/ber$/)).toHaveText(['October', 'November', 'December'])
  await expect(scene).toMatchTree(`
    - canvas:
      - text: Units
      - text: Units sold
  `)
  // The first of each colour is the legend's.
  const teapots = scene.getByRole('rect').and(scene.getByColor('#3366cc'))
  await expect(teapots).toHaveCount(4)
  await teapots.last().click()
  await expect(page.getByRole('status')).toHaveText('Teapots in December')
  await expect(scene.getByText('Teapots: 30')).toBeVisible()

  await expect(scene.getByText('90', { exact: true })).toBeVisible()
  await scene.getByText('Kettles').click()
  await expect(scene.getByText('90', { exact: true })).toBeHidden()
})

test.for(['canvas', 'svg'])('ECharts: the slices of a ring and the legend (%s)', async (mode, { page, scene }) => {
  await page.goto(`/charts/echarts.html?${mode}`)
  await expect(scene.getByText(/: \d+/)).toHaveText(['Search: 700', 'Email: 200', 'Direct: 100'])
  expect(await scene.profile()).toBe(mode)
  // The middle of this slice's box is the hole of the ring.
  await scene.getByRole('path').and(scene.getByColor('#5470c6')).first().click()
  await expect(page.getByRole('status')).toHaveText('Search')

  await scene.getByText('Email', { exact: true }).click()
  await expect(scene.getByText(/: \d+/)).toHaveCount(2)
  await expect(scene).toContainText('Visits by source')
  await expect(scene).not.toContainText('Email: 200')
})

test('Konva: layers, a cached and tilted group, double-click and drag', async ({ page, scene }) => {
  await page.goto('/charts/konva.html')
  await expect(scene).toHaveText(['Bin', 'Tilted', 'Note', 'Spaced out title'])
  const status = page.getByRole('status')
  await scene.getByText('Tilted').click()
  await expect(status).toHaveText('clicked Tilted')
  await scene.getByColor('purple').click()
  await expect(status).toHaveText('star')
  await scene.getByRole('rect', { name: 'Bin' }).dblclick()
  await expect(status).toHaveText('opened Bin')

  const note = scene.getByRole('rect', { name: 'Note' })
  const { x, y } = await note.boundingBox()
  await note.dragBy(40, 70)
  await expect.poll(() => note.boundingBox()).toMatchObject({ x: x + 40, y: y + 70 })
  await note.dragTo(scene.getByText('Bin'))
  await expect(note).toBeHidden()
})

test('pdf.js: glyphs add up to lines, also in an embedded font', async ({ page, scene }) => {
  await page.goto('/pdf/')
  await expect(scene).toHaveText(['Invoice 2041', 'Teapot, blue', '24.00', 'Payment is due in 30 days.'], {
    timeout: 20_000,
  })
  const drawn = (await scene.drawLog()).filter(({ op }) => op === 'fillText').map(({ args }) => args[0])
  expect(drawn[0], 'what the page itself draws').toMatch(/^\p{Co}$/u)
  const canvas = (await page.locator('canvas').boundingBox())!
  await expect(scene.at(canvas.x + 100, canvas.y + 78)).toHaveText('Invoice 2041')
})
