import { expect, test, type Page } from 'ridealong'

const note = (page: Page, title: string) => page.locator(`.tc-tiddler-view-frame[data-tiddler-title="${title}"]`)

/** The page saves in the background. */
async function write(page: Page, title: string, text: string) {
  await page.getByRole('button', { name: 'new tiddler' }).click()
  await page.locator('input.tc-titlebar').fill(title)
  await page.frameLocator('iframe.tc-edit-texteditor-body').locator('textarea').fill(text)
  const saved = page.waitForResponse((it) => it.url().endsWith(`/tiddlers/${title}`) && it.status() === 204)
  await page.getByRole('button', { name: 'Confirm changes' }).click()
  await saved
}

async function search(page: Page, title: string) {
  await page.locator('.tc-search input').fill(title)
  await page.locator('.tc-search-drop-down').getByRole('link', { name: title }).first().click()
}

test.beforeEach(async ({ page }) => {
  await page.goto('/')
  await expect(page.getByRole('heading', { name: 'Tea notes' })).toBeVisible({ timeout: 60_000 })
})

test('a note is written, and found after a reload', async ({ page }) => {
  const title = `Darjeeling-${Date.now()}`
  await write(page, title, "Steep for ''three'' minutes.")
  await page.reload()
  await search(page, title)
  await expect(note(page, title).locator('strong')).toHaveText('three')
})

test('a note that the API has made is found, and deleted', async ({ page }) => {
  const title = `Keemun-${Date.now()}`
  const path = `/recipes/default/tiddlers/${title}`
  const headers = { 'x-requested-with': 'TiddlyWiki' }
  await expect(await page.request.put(path, { headers, data: { title, text: 'Smoky.' } })).toBeOK()
  await page.reload()
  await search(page, title)
  await expect(note(page, title)).toContainText('Smoky.')

  await note(page, title).getByRole('button', { name: 'Edit this tiddler' }).click()
  page.once('dialog', (dialog) => dialog.accept())
  await page.getByRole('button', { name: 'Delete this tiddler' }).click()
  await expect.poll(async () => (await page.request.get(path)).status(), { timeout: 20_000 }).toBe(404)
})
