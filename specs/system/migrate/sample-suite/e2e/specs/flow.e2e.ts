import { NotesPage } from '@pages/notes-page'
import { expect, test, type Page } from 'playwright/test'

test.describe.configure({ mode: 'serial' })

let page: Page
let notes: NotesPage

test.beforeAll(async ({ browser }) => {
  page = await browser.newPage()
  notes = new NotesPage(page, 'flow')
  await notes.open()
})
test.afterAll(() => page.close())

test('writes a note', async () => {
  await notes.add('First')
  await expect(notes.items).toHaveCount(1)
})

test('finds it after a reload', async () => {
  test.slow()
  await page.reload()
  await expect(notes.items).toHaveText(['First'])
})
