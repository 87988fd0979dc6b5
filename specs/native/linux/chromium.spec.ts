/** Web content through AT-SPI, as an Electron app publishes it. */
import { mkdirSync, writeFileSync } from 'node:fs'
import { expect, test } from 'ridealong'
import { QUIET_FLAGS } from '../../../framework/driver/launch/launch.ts'
import { FIXTURE } from '../apps/profiles.ts'

const PAGE = `<!doctype html><meta charset="utf-8"><title>Orders</title>
  <nav aria-label="Sections"><a href="#all">All orders</a></nav>
  <main>
    <h1>Orders</h1>
    <label>Customer <input value="Ann" oninput="said.value = 'Model: ' + this.value"></label>
    <label><input type="checkbox"> Gift</label>
    <button onclick="really.showModal()">Delete</button>
    <output id="said">Ready</output>
    <dialog id="really" aria-label="Really"><p>It cannot be <b>undone</b>.</p><form method="dialog"><button>Keep</button></form></dialog>
  </main>`

test('a Chromium app has landmarks, a bound field and a dialog', async ({ mac }, testInfo) => {
  mkdirSync(testInfo.outputDir, { recursive: true })
  writeFileSync(testInfo.outputPath('app.html'), PAGE)
  const editor = await mac.launch(FIXTURE)
  await editor.activate()
  const own = [`--user-data-dir=${testInfo.outputPath('profile')}`, `--app=file://${testInfo.outputPath('app.html')}`]
  const args = [...QUIET_FLAGS, '--test-type', '--disable-gpu', '--force-renderer-accessibility', ...own]
  const app = await mac.launch('chromium', { args, timeout: 60_000 })
  await expect(app.getByRole('navigation', { name: 'Sections' }).getByRole('link')).toHaveText('All orders', {
    timeout: 60_000,
  })
  await expect(app.getByRole('main')).toMatchTree('- textbox "Customer": Ann')

  await app.getByRole('main').getByLabel('Customer').fill('Bo Ä')
  await expect(app.getByRole('main').getByRole('status')).toHaveText('Model: Bo Ä')
  await app.getByRole('checkbox', { name: 'Gift' }).check()

  const dialog = app.getByRole('dialog', { name: 'Really' })
  await expect(dialog).toBeHidden()
  await app.getByRole('button', { name: 'Delete' }).click()
  await expect(dialog).toContainText('It cannot be undone.')
  await expect(expect(dialog).toBeHidden({ timeout: 300 })).rejects.toThrow('was not met')
  await dialog.getByRole('button', { name: 'Keep' }).click()
  await expect(dialog).toBeHidden()
  expect((await mac.frontmost())?.pid).toBe(editor.pid)
})
