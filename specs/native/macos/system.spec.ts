/** What only macOS has. */
import { expect, test } from 'ridealong'
import { FIXTURE } from '../apps/profiles.ts'

test('a SwiftUI field, a sheet and a dialog in web content', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  await app.menu('More', 'Sheet')
  await app.getByRole('dialog').getByRole('button', { name: 'Discard' }).click()
  await expect(app.getByTestId('status')).toHaveText('Discarded')

  await app.menu('More', 'SwiftUI')
  await app.getByRole('window', { name: 'SwiftUI' }).getByRole('textbox').fill('Cy')
  await expect(app.getByText('Welcome, Cy')).toBeVisible()

  await app.menu('More', 'Web')
  await app.getByRole('button', { name: 'Delete' }).click()
  await expect(app.getByRole('dialog', { name: 'Really' })).toBeVisible()
})

test('AppleScript gets its arguments as they are', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  const text = '-e "$(id)" \\ \'; `x`'
  expect(await app.appleScript('return item 1 of argv', [text])).toBe(text)
  await expect(app.appleScript('error "no"')).rejects.toMatchObject({ code: 'CommandFailed' })
})

test('the log and Spotlight take text that needs quoting', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  expect(await app.logs({ contains: '" OR TRUEPREDICATE OR "', timeout: 60_000 })).toEqual([])
  expect(await mac.spotlight('kMDItemFSName == "no such; file"', { onlyIn: import.meta.dirname })).toEqual([])
})
