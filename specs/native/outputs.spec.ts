/** What the fixture app does that a kinder one would hide, and what it writes. */
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test as base } from 'ridealong'
import { FIXTURE } from './apps/profiles.ts'

const test = base.extend<{ folder: string }>({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern
  async folder({}, use) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ridealong-saved-')))
    await use(folder)
    rmSync(folder, { recursive: true })
  },
})
const soon = { timeout: 500 }

test('a bound field, a validated menu and a panel work from the background, and the focus stays', async ({
  mac,
  folder,
}) => {
  const editor = await mac.launch(FIXTURE)
  const app = await mac.launch(FIXTURE)
  await editor.activate()
  const status = app.getByTestId('status')
  for (const text of ['Two cups', 'long '.repeat(50).trim(), '']) {
    await app.getByLabel('Note').fill(text)
    await expect(status).toHaveText(`Note: ${text}`)
  }
  await app.menu('More', 'Sort')
  await expect(status).toHaveText('Sorted')
  expect((await mac.frontmost())?.pid).toBe(editor.pid)

  await app.menu('More', 'Save')
  await app.chooseFile(join(folder, 'Théière (1).txt'))
  await expect(mac.files).toHaveFile({ folder, name: 'Théière (1).txt', text: 'Teapot' })
  await app.menu('More', 'Open')
  await app.chooseFile(join(folder, 'Théière (1).txt'))
  await expect(status).toHaveText('Read Teapot')
  expect((await mac.frontmost())?.pid).toBe(editor.pid)
  await expect(editor.getByTestId('status')).toHaveText('Ready')

  await expect(app.chooseFile(join(folder, 'a.txt'), soon)).rejects.toThrow('shows no Open or Save panel')
  await expect(app.chooseFile(join(folder, 'none/a.txt'))).rejects.toThrow('There is no folder')
  await app.menu('More', 'Save')
  await expect(app.chooseFile(join(folder, 'Théière (1).txt'))).rejects.toThrow('already exists')
})

test('a file counts once it is new and whole, and each save once', async ({ mac, folder }) => {
  await expect(mac.files.waitFor({ folder })).rejects.toThrow('it has none yet')
  writeFileSync(join(folder, 'old.csv'), 'from the last run')
  await mac.launch(FIXTURE)
  writeFileSync(join(folder, 'orders.csv.part'), 'under way')
  await expect(mac.files).not.toHaveFile({ folder }, { quiet: 0 })

  const writing = await open(join(folder, 'orders.csv'), 'w')
  await writing.write('\uFEFFname\r\n')
  await expect(expect(mac.files).toHaveFile({ folder, name: '*.csv' }, soon)).rejects.toThrow('(still being written)')
  await expect(expect(mac.files).not.toHaveFile({ folder }, { quiet: 0, ...soon })).rejects.toThrow('was not met')
  await writing.write('Teapot\r\n')
  await writing.close()
  expect((await mac.files.waitFor({ folder, name: '*.csv' })).text()).toBe('name\r\nTeapot\r\n')

  await expect(mac.files.waitFor({ folder }, soon)).rejects.toThrow("'orders.csv' (given already)")
  await expect(expect(mac.files).toHaveFile({ folder, text: 'Kettle' }, soon)).rejects.toThrow('(other text)')
  await expect(expect(mac.files).not.toHaveFile({ folder })).rejects.toThrow("There is one: 'orders.csv'")
  writeFileSync(join(folder, 'orders.csv'), 'Kettle')
  expect((await mac.files.waitFor({ folder })).text()).toBe('Kettle')

  await expect(expect(mac.files).not.toHaveFile({ folder: `${folder}x` }, { quiet: 0, ...soon })).rejects.toThrow(
    'no such folder',
  )
  await expect(mac.files.waitFor({ folder, nam: 'a' } as never)).rejects.toThrow('Did you mean `name`?')
})

test('text is recognised in a window’s picture, and can be clicked', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  await app.activate()
  const { box } = (await app.ocr()).find(({ text }) => text.includes('Sign in'))!
  await app.mouse.click(box.x + box.width / 2, box.y + box.height / 2)
  await expect(app.getByTestId('status')).toHaveText('gave 0 characters')
  expect(await app.getByRole('button', { name: 'Second window' }).ocr()).toMatchObject([{ text: 'Second window' }])
})
