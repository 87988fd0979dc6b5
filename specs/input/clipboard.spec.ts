import { expect, test } from 'ridealong'

const FIELDS = `<input id=from value="copied text"><textarea id=to></textarea><script>
  var heard = []
  for (const type of ['copy', 'cut', 'paste', 'beforeinput', 'input']) addEventListener(type, (e) => heard.push(e.inputType ?? type))
  </script>`

test.beforeEach(({ page }) => page.goto('/input/'))

test.for(['synthetic', 'debugger'] as const)('%s: cut and paste, across pages', async (input, { page, context }) => {
  expect(await page.evaluate('navigator.clipboard.readText()'), 'what an earlier test copied').toBe('')
  await page.setContent(FIELDS)
  await page.locator('#from').press('ControlOrMeta+a', { input })
  await page.keyboard.press('ControlOrMeta+x', { input })
  await expect(page.locator('#from')).toHaveValue('')
  expect(await page.evaluate('heard')).toEqual(['cut', 'deleteByCut', 'deleteByCut'])

  const other = await context.newPage()
  await other.setContent(FIELDS)
  await other.locator('#to').press('ControlOrMeta+v', { input })
  await expect(other.locator('#to')).toHaveValue('copied text')
  expect(await other.evaluate('heard')).toEqual(['paste', 'insertFromPaste', 'insertFromPaste'])
})

test("the page's clipboard APIs use the same clipboard", async ({ page }) => {
  await page.setContent(`${FIELDS}<button onclick="from.select(); document.execCommand('copy')">Old</button>
    <button onclick="navigator.clipboard.writeText('written')">New</button>`)
  await page.getByText('Old').click()
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe('copied text')
  await page.getByText('New').click()
  await page.locator('#to').press('ControlOrMeta+v')
  await expect(page.locator('#to')).toHaveValue('written')
})

test('formatting and images survive, and a password is not copied', async ({ page }) => {
  await page.setContent(`<p>very <b>bold</b></p><input type=password value=hidden>
    <div contenteditable onpaste="this.title = event.clipboardData.files[0]?.type ?? ''"></div>`)
  const editor = page.locator('div')
  await page.getByRole('paragraph').selectText()
  await page.keyboard.press('ControlOrMeta+c')
  await page.locator('input').selectText()
  await page.keyboard.press('ControlOrMeta+c')
  await editor.press('ControlOrMeta+v')
  await expect(editor).toHaveText('very bold')
  await expect(editor.locator('b')).toHaveText('bold')

  await page.evaluate(`new OffscreenCanvas(1, 1).getContext('2d').canvas.convertToBlob()
    .then((blob) => navigator.clipboard.write([new ClipboardItem({ 'image/png': blob })]))`)
  await editor.press('ControlOrMeta+v')
  await expect(editor).toHaveAttribute('title', 'image/png')
})

test('a key in a frame of another origin activates the page, and a click those of its own origin', async ({ page }) => {
  await page.goto('/input/frames.html')
  await page.frameLocator('iframe').first().locator('input').first().press('a')
  expect(await page.evaluate('navigator.userActivation.isActive')).toBe(true)

  await page.goto('/input/')
  await page.setContent('<button>Go</button><iframe src="/input/copy.html"></iframe>')
  await expect(page.frameLocator('iframe').getByText('Now')).toBeVisible()
  await page.getByText('Go').click()
  expect(await page.frames()[1]!.evaluate('navigator.userActivation.isActive')).toBe(true)
})

test('dropped files show only at the drop, and a list that was taken then stays', async ({ page }) => {
  await page.setContent(`<p ondragover="event.preventDefault(); early = event.dataTransfer.files.length"
    ondrop="event.preventDefault(); kept = event.dataTransfer; list = kept.files; item = kept.items[0]">Zone</p>`)
  await page.getByText('Zone').drop({ files: { name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') } })
  expect(await page.evaluate('[early, list[0].name, kept.files.length, item.getAsFile()]')).toEqual([
    0,
    'a.txt',
    0,
    null,
  ])
})
