/** What only macOS has. */
import { expect, test } from 'ridealong'
import { FIXTURE } from '../apps/profiles.ts'

test('text is recognised in a window’s picture, and can be clicked', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  await app.activate()
  const { box } = (await app.ocr({ timeout: 30_000 })).find(({ text }) => text.includes('Sign in'))!
  await app.mouse.click(box.x + box.width / 2, box.y + box.height / 2)
  await expect(app.getByTestId('status')).toHaveText('gave 0 characters')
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
