import { expect, test } from 'ridealong'
import { describe } from 'vitest'
import { elsewhere, PATIENT, served, STRICT } from './pages.ts'

const FORM = `<input aria-label=Name><button onclick="this.textContent = 'Hi ' + this.previousSibling.value">Greet</button>`
const quoted = (html: string) => html.replaceAll('&', '&amp;').replaceAll('"', '&quot;')
const literal = (html: string) => JSON.stringify(html).replaceAll('<', '\\x3c')

const kinds: Record<string, (base?: string) => string> = {
  'of the same origin': () => `<iframe src="${served(FORM)}"></iframe>`,
  'of another origin, out of view': (base) =>
    `<p style="height: 4000px"></p><iframe src="${elsewhere(base, served(FORM))}"></iframe>`,
  'that loads lazily': (base) =>
    `<p style="height: 9000px"></p><iframe loading=lazy src="${elsewhere(base, served(FORM))}"></iframe>`,
  'in a scroller, scaled': (base) =>
    `<div style="height: 100px; overflow: auto; scale: 0.8"><iframe height=900 src="${elsewhere(base, served(`<p style="height: 600px"></p>${FORM}`))}"></iframe></div>`,
  'from srcdoc': () => `<iframe srcdoc="${quoted(FORM)}"></iframe>`,
  'in a sandbox': () => `<iframe sandbox="allow-scripts allow-modals" srcdoc="${quoted(FORM)}"></iframe>`,
  'from a data URL': () => `<iframe src="data:text/html,${encodeURIComponent(FORM)}"></iframe>`,
  'from a blob': () =>
    `<iframe id=f></iframe><script>f.src = URL.createObjectURL(new Blob([${literal(FORM)}], { type: 'text/html' }))</script>`,
  'filled by its parent': () =>
    `<iframe></iframe><script>frames[0].document.body.innerHTML = ${literal(FORM)}</script>`,
  'made by document.write': () =>
    `<iframe></iframe><script>frames[0].document.write(${literal(FORM)}); frames[0].document.close()</script>`,
  'whose first window is used again': () =>
    `<iframe src="${served(FORM)}"></iframe><script>frames[0].touched = true</script>`,
  'in a closed shadow root': () =>
    `<p id=host></p><script>host.attachShadow({ mode: 'closed' }).innerHTML = ${literal(`<iframe src="${served(FORM)}"></iframe>`)}</script>`,
}

test.for(Object.keys(kinds))('a frame %s can be used, and has the hooks', async (kind, { page, baseURL }) => {
  await page.addInitScript('window.initRuns = (window.initRuns ?? 0) + 1')
  await page.goto(served(kinds[kind]!(baseURL)))
  page.on('dialog', (dialog) => dialog.accept('asked'))
  const frame = page.frameLocator('iframe')
  await frame.getByLabel('Name').fill('Ada')
  await frame.getByRole('button').click()
  await expect(frame.getByRole('button')).toHaveText('Hi Ada')
  expect(await frame.locator('body').evaluate('() => [prompt(), initRuns > 0]')).toEqual(['asked', true])
})

test('a frame that may run no scripts can still be read and filled', async ({ page }) => {
  await page.goto(served(`<iframe sandbox srcdoc="${quoted(FORM)}"></iframe>`))
  const field = page.frameLocator('iframe').getByLabel('Name')
  await field.fill('Ada')
  await expect(field).toHaveValue('Ada')
})

test('a step follows an iframe that is replaced while it waits', async ({ page, baseURL }) => {
  await page.goto(served(`<iframe src="${elsewhere(baseURL, served('Loading'))}"></iframe>`))
  await expect(page.frameLocator('iframe').getByText('Loading')).toBeVisible()
  const clicked = page.frameLocator('iframe').getByRole('button').click()
  await page.evaluate(
    (src) => document.querySelector('iframe')!.replaceWith(Object.assign(document.createElement('iframe'), { src })),
    served(FORM),
  )
  await clicked
  await expect(page.frameLocator('iframe').getByRole('button')).toHaveText('Hi')
})

test('frames are listed, found, driven and let go', async ({ page, baseURL }) => {
  const inner = new URL(served(`<title>Inner</title>${FORM}`), baseURL).href
  const outer = elsewhere(baseURL, served(`<iframe name=inner src="${inner}"></iframe><iframe id=empty></iframe>`))
  await page.goto(served(`<iframe name=outer src="${outer}"></iframe>`))
  await expect
    .poll(() => page.frames().map((frame) => [frame.name(), frame.parentFrame()?.name()]), PATIENT)
    .toEqual([
      ['', undefined],
      ['outer', ''],
      ['inner', 'outer'],
      ['empty', 'outer'],
    ])
  const frame = page.frame('inner')!
  expect([page.frame({ url: inner }), page.frame('none'), page.mainFrame().childFrames().length]).toEqual([
    frame,
    null,
    1,
  ])
  await frame.getByRole('button').click()
  await expect(page.frameLocator('iframe').frameLocator('[name=inner]').getByRole('button')).toHaveText('Hi')
  expect([await frame.title(), await frame.evaluate('name')]).toEqual(['Inner', 'inner'])
  await frame.goto('/reach/echo')
  expect([frame.url(), await frame.content()]).toEqual([`${baseURL}reach/echo`, expect.stringContaining('GET')])

  const gone = page.waitForEvent('framedetached', (each) => each === frame)
  await page.evaluate(() => document.querySelector('iframe')!.remove())
  expect((await gone).isDetached()).toBe(true)
  await expect.poll(() => page.frames(), PATIENT).toHaveLength(1)
  await expect(frame.title()).rejects.toMatchObject({ code: 'FrameDetached' })
})

test('closed shadow roots, nested and with slots, are like open ones', async ({ page }) => {
  await page.goto(
    served(
      `<div><template shadowrootmode=closed><p><template shadowrootmode=closed><input aria-label=Name><button><slot></slot></button></template><slot></slot></p></template>Save</div>`,
      STRICT,
    ),
  )
  await page.getByLabel('Name').pressSequentially('Ada')
  await page.keyboard.press('Tab')
  await expect(page.getByRole('button', { name: 'Save' })).toBeFocused()
  await expect(page).toMatchTree(`
    - textbox "Name": Ada
    - button "Save"`)
  expect(await page.evaluate(() => document.querySelector('div')!.shadowRoot)).toBeNull()
})

describe('allowOrigins', () => {
  test.override({ allowOrigins: ['127.0.0.1:*'] })
  const refused = { code: 'OriginNotAllowed' }

  test('holds after a redirect, and when the page leaves during a step', async ({ page, baseURL }) => {
    const away = elsewhere(baseURL, served(FORM))
    await expect(page.goto(`/reach/redirect?to=${encodeURIComponent(away)}`)).rejects.toMatchObject(refused)
    await expect(page.keyboard.type('x')).rejects.toMatchObject(refused)
    await page.goto(served(`<meta http-equiv=refresh content="0.2; url=${away}">`))
    await expect(page.getByRole('button').click()).rejects.toMatchObject(refused)
  })

  test('holds in a frame, in the blank frames that it makes, and for the mouse', async ({ page, baseURL }) => {
    const emit = `<body onpointerdown="top.postMessage(1, '*')" style="height: 100vh"><iframe name=made srcdoc=x height=10></iframe>`
    await page.goto(
      served(
        `<iframe src="${elsewhere(baseURL, served(emit))}"></iframe><iframe sandbox=allow-scripts srcdoc=own></iframe><script>onmessage = () => (document.title = 'pressed')</script>`,
      ),
    )
    await expect(page.frameLocator('iframe').first().locator('body').click()).rejects.toMatchObject(refused)
    await expect.poll(() => page.frame('made'), PATIENT).not.toBeNull()
    await expect(page.frame('made')!.evaluate('1')).rejects.toMatchObject(refused)
    await expect(page.mouse.click(100, 100)).rejects.toMatchObject(refused)
    await expect(page.frameLocator('[sandbox]').getByText('own')).toBeVisible()
    expect(await page.title()).toBe('')
  })
})
