const { test, expect } = require('@playwright/test')
const { NotesPage } = require('@pages/notes-page')
const { shout } = require('../support/texts')

/** @param {import('@playwright/test').Page} page */
const open = (page) => new NotesPage(page, 'older')

test('is written as CommonJS', async ({ page }) => {
  const notes = open(page)
  await notes.open()
  await notes.add(shout('tea'))
  await expect(notes.items).toHaveText(['TEA!'])
})
