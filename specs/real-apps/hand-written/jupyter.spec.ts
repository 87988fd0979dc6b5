import { expect, test, type Page } from 'ridealong'

const file = (page: Page, name: string) => page.locator('.jp-DirListing-itemText', { hasText: name })

/** `reset` closes what an earlier test has left open. */
test.beforeEach(async ({ page }) => {
  await page.goto('/lab?reset')
  await expect(file(page, 'notes.txt')).toBeVisible({ timeout: 60_000 })
  await expect(page.locator('#jupyterlab-splash')).toBeHidden({ timeout: 60_000 })
})

test('a notebook computes, and is saved under a name', async ({ page }) => {
  const name = `answers-${Date.now()}.ipynb`
  await page.locator('.jp-LauncherCard[data-category="Notebook"]').click()
  await expect(page.getByText('| Idle')).toBeVisible({ timeout: 60_000 })
  const [cells, outputs] = [page.locator('.jp-Cell .cm-content'), page.locator('.jp-OutputArea-output')]
  await cells.fill('print(6 * 7)')
  await page.keyboard.press('Shift+Enter')
  await expect(outputs).toHaveText(['42'])
  await cells.nth(1).fill('sum(range(5))')
  await page.keyboard.press('Shift+Enter')
  await expect(outputs).toHaveText(['42', '10'])

  await page.keyboard.press('ControlOrMeta+s')
  await page.locator('.jp-Dialog input[type=text]').fill(name)
  await page.locator('.jp-Dialog .jp-mod-accept').click()
  await expect(file(page, name)).toBeVisible()
})

test('a file is duplicated, renamed and deleted', async ({ page }) => {
  const name = `spare-${Date.now()}.txt`
  const command = (id: string) => page.locator(`.lm-Menu-item[data-command="filebrowser:${id}"]`)
  await file(page, 'notes.txt').click({ button: 'right' })
  await command('duplicate').click()
  await file(page, 'notes-Copy1.txt').click({ button: 'right' })
  await command('rename').click()
  await page.locator('.jp-DirListing-editor').fill(name)
  await page.keyboard.press('Enter')
  await expect(file(page, name)).toBeVisible()
  expect(await (await page.request.get(`/api/contents/${name}`)).json()).toMatchObject({
    content: 'Sencha: 70 degrees\n',
  })

  await file(page, name).click({ button: 'right' })
  await command('delete').click()
  await page.locator('.jp-Dialog .jp-mod-accept').click()
  await expect(file(page, name)).toBeHidden()
})
