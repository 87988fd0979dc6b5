import { expect, test } from '@support/fixtures'
import { ADMIN } from '@support/settings'

test('shows seeded notes, and adds one', async ({ notes, seed, greeting, page }) => {
  await seed('Buy tea', 'Water the fern')
  await notes.open()
  await notes.add(greeting)
  await expect(notes.items).toHaveText(['Buy tea', 'Water the fern', 'Hello from the desk'])
  await expect(page).toBeSignedInAs(process.env.MEMBER_NAME!)
  await expect.poll(async () => (await page.request.get('/api/health')).json()).toEqual({ edition: 'test bench' })
})

test.describe('as the admin', () => {
  test.use({ storageState: ADMIN })

  test('has another name', async ({ notes, page }) => {
    await notes.open()
    await expect(page).toBeSignedInAs(process.env.ADMIN_NAME!)
  })
})

test('opens the menu with a tap', { tag: '@mobile' }, async ({ notes, page, isMobile }, { project }) => {
  expect([isMobile, project.name]).toEqual([true, 'mobile'])
  await notes.open()
  await expect(page.getByRole('link', { name: 'Inbox' })).toBeHidden()
  await page.getByRole('button', { name: 'Menu' }).tap()
  await expect(page.getByRole('link', { name: 'Inbox' })).toBeVisible()
  await expect(notes.header).toHaveScreenshot()
})
