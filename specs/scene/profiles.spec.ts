import { defineSceneProfile, expect, test } from 'ridealong'
/** The editors here are local stand-ins. None of the profiles has run on its live site. */
import { describe } from 'vitest'
import { html, pixels } from '../screenshot/pixels.ts'

test('SVG and positioned elements are scenes with no profile', async ({ page, scene }) => {
  await page.setContent(
    html(`<svg width="16" height="16"><circle r="8" /></svg>
      <svg width="300" height="100" aria-label="Plan"><g transform="scale(2)">
        <g id="hall" onclick="this.classList.add('selected')"><rect width="60" height="30" fill="tan" /><text x="5" y="20">Hall</text></g>
        <line x1="70" y1="10" x2="120" y2="10" stroke="red" /><rect width="9" height="9" visibility="hidden" />
      </g></svg>`),
  )
  await scene.getByText('Hall').click()
  await expect(scene).toMatchTree(`
    - /children: deep-equal
    - svg "Plan":
      - group [selected]:
        - rect:
          - /fill: "#d2b48c"
        - text: Hall
      - line
  `)
  expect([await scene.profile(), await scene.zoom()]).toEqual(['svg', 2])
  await expect(scene.selected()).toHaveId('hall')

  await page.setContent(
    html(`<h1>Board</h1><main style="position:relative;height:300px">
      <div id="a" style="position:absolute;left:10px;top:10px;width:90px;height:50px;z-index:1">Plan</div>
      <div id="b" style="position:absolute;left:50px;top:10px;width:90px;height:50px;background:gold"></div></main>`),
  )
  expect(await scene.profile()).toBe('dom')
  expect(await scene.objects()).toMatchObject([
    { id: 'a', role: 'text', text: 'Plan' },
    { id: 'b', role: 'shape', fill: '#ffd700' },
  ])
  const { x, y } = await scene.getById('b').boundingBox()
  await expect(scene.at(x + 5, y + 5)).toHaveId('a')
})

test('Canva: objects by id and type, the selection and the zoom', async ({ page, scene }) => {
  await page.goto('/editors/canva.html')
  await expect(scene).toMatchTree(`
    - /children: equal
    - text: Summer sale
    - img "Beach"
    - shape
  `)
  expect([await scene.profile(), await scene.zoom()]).toEqual(['canva', 0.5])
  await expect(scene.getById('LBtitle01')).toHaveText('Summer sale')
  await expect(scene.selected()).toHaveCount(0)
  await scene.getByRole('img').click()
  await expect(scene.selected()).toHaveId('LBphoto02')
  await scene.zoomBy(1, { modifiers: ['Control'] })
  expect(await scene.zoom()).toBe(0.75)
})

test('Google Docs: text, HTML and insert', async ({ page, scene }) => {
  await page.goto('/editors/docs.html')
  await scene.insert(' <b>Friday</b>')
  expect([await scene.profile(), await scene.text()]).toEqual(['google-docs', 'Minutes\nWe agreed on <b>Friday</b>'])
  expect(await scene.html()).toContain('<span data-ri="8">We agreed on &lt;b&gt;Friday')
  await expect(scene.getByText('We agreed on <b>Friday</b>')).toBeVisible()
})

test('Google Slides: list, current, go to, notes and render', async ({ page, scene }) => {
  await page.goto('/editors/slides.html')
  const { slides } = scene
  expect(await slides.list()).toEqual([
    { id: 'p', number: 1 },
    { id: 'g2f_0_7', number: 2 },
  ])
  expect([(await slides.current()).number, await slides.notes()]).toEqual([1, 'Say hello'])
  await slides.goTo(2)
  await expect(scene).toHaveText('Results')
  expect([(await slides.current()).id, await slides.notes()]).toEqual(['g2f_0_7', 'Sales are up\nTake questions'])
  const picture = pixels(await slides.render('p'))
  expect([picture.size, picture.at(9, 9)]).toEqual(['320x180', '#ff0000'])
  await expect(slides.goTo(3)).rejects.toThrow(/no slide 3\n.*1 \(p\), 2 \(g2f_0_7\)/)
})

test('Google Sheets: go to a cell and type', async ({ page, scene }) => {
  await page.goto('/editors/sheets.html')
  await scene.cells.type('B2', '24.50')
  expect(await scene.cells.current()).toBe('B3')
  await scene.cells.goTo('A3')
  await scene.insert('Kettle')
  await expect(scene).toHaveText(['Item', 'Price', 'Teapot', '24.50', 'Kettle'])
  await expect(scene.cells.goTo('total')).rejects.toThrow('"total" is not a cell')
  await expect(scene.cells.type('Z9', 'lost', { timeout: 200 })).rejects.toThrow('did not go to Z9')
})

test('a profile that no longer fits says which part is missing', async ({ page, scene }) => {
  const soon = { timeout: 100 }
  await page.goto('/editors/docs.html')
  await page
    .frameLocator('iframe')
    .locator('[role=textbox]')
    .evaluate((box) => box.removeAttribute('role'))
  await expect(scene.text(soon)).rejects.toThrow(`"google-docs" does not fit this page: its part "text box"`)
  await expect(scene.slides.list(soon)).rejects.toThrow('its profile "google-docs" has no `slides`')
  await expect(scene.use('canva').objects()).rejects.toThrow(`its part "objects", 'div[id^="LB"]', is missing`)
  expect(() => scene.use('canvas-app')).toThrow('there is no scene profile "canvas-app"')
  expect(() => defineSceneProfile({ name: 'mine', detects: 'p' } as never)).toThrow('has no field `detects`')
})

describe("a user's own profile", () => {
  const board = defineSceneProfile({
    name: 'board',
    detect: '.board',
    objects: { selector: '.card', idAttribute: 'data-key', roles: { bug: '.bug', story: '*' }, selected: '.open' },
    parts: { composer: '.board input' },
    insert: async ({ part }, text) => (await part('composer')).fill(text),
  })
  test.override({ sceneProfiles: [board] })

  test('is detected and used', async ({ page, scene }) => {
    await page.setContent(
      '<div class="board"><p class="card bug open" data-key="7">Crash</p><p class="card">Login</p><input></div>',
    )
    await expect(scene).toMatchTree('- bug "Crash" [selected]\n- story "Login"')
    await expect(scene.getById('7')).toHaveRole('bug')
    await scene.insert('Logout')
    await expect(page.getByRole('textbox')).toHaveValue('Logout')
  })
})
