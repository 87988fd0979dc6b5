/** Notifications and files of apps that we did not write. */
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'ridealong'
import { FIXTURE } from '../apps/profiles.ts'

const run = promisify(execFile)

test('notifications are those of allowed apps', async ({ mac }) => {
  await expect(mac.notifications.all()).rejects.toThrow('it has none yet')
  const app = await mac.launch(FIXTURE)
  await run('notify-send', ['--app-name=mail', '--expire-time=500', 'Your code', '123456'])
  await run('notify-send', [`--app-name=${FIXTURE}`, '--expire-time=500', 'Backup', 'Done ✓'])
  await app.menu('More', 'Notify')
  await expect(mac.notifications).toHaveNotification({ title: 'Order shipped', body: /teapot/ })
  expect(await mac.notifications.all()).toEqual([
    { app: FIXTURE, title: 'Backup', subtitle: '', body: 'Done ✓' },
    { app: FIXTURE, title: 'Order shipped', subtitle: '', body: 'One teapot' },
  ])
  await expect(mac.notifications).not.toHaveNotification({ title: 'Your code' }, { quiet: 0 })

  const soon = { timeout: 200 }
  await expect(expect(mac.notifications).toHaveNotification({ title: 'Order' }, soon)).rejects.toThrow(
    /Expected a notification with title 'Order'\.\n.*There are:\n.*'Backup': 'Done ✓'/,
  )
  await expect(expect(mac.notifications).not.toHaveNotification({ title: 'Backup' })).rejects.toThrow('There is one')
  expect(await mac.notifications.waitFor({ title: 'Backup' })).toMatchObject({ body: 'Done ✓' })
  await expect(mac.notifications.waitFor({ title: 'Backup' }, soon)).rejects.toThrow('(given already)')
})

test("a page's notification comes from its browser", async ({ mac, page, context }) => {
  await context.grantPermissions(['notifications'])
  await page.goto('/stockroom/')
  await mac.browser(page)
  await page.evaluate(() => new Notification('Delivery', { body: 'A copper kettle' }).title)
  await expect(mac.notifications).toHaveNotification({ app: /chrom/, title: 'Delivery', body: /A copper kettle$/ })
})

test('Mousepad saves and opens through its panels', async ({ mac }, testInfo) => {
  const folder = testInfo.outputPath('notes')
  mkdirSync(folder, { recursive: true })
  const app = await mac.launch('mousepad', { args: ['--disable-server'] })
  const text = 'milk\n\ttea "loose"\n'
  await app.getByRole('tabpanel').getByRole('textbox').fill(text)
  await app.menu('File', 'Save As')
  await app.chooseFile(join(folder, 'list.txt'))
  expect((await mac.files.waitFor({ folder })).text()).toBe(text)
  await expect(app).toHaveTitle(/list\.txt/)
})

test('a file that an app outside mac.allow is writing is never given', async ({ mac }, testInfo) => {
  const folder = testInfo.outputPath('shared')
  mkdirSync(folder, { recursive: true })
  await mac.launch(FIXTURE)
  const log = openSync(join(folder, 'private.log'), 'w')
  writeSync(log, 'private')

  const other = spawn(
    '/usr/bin/python3',
    [
      '-c',
      "import gi; gi.require_version('Gtk', '3.0'); from gi.repository import Gtk; Gtk.Window().show(); Gtk.main()",
    ],
    { stdio: ['ignore', log, 'ignore'] },
  )
  closeSync(log)
  try {
    await expect.poll(() => mac.apps()).toContainEqual(expect.objectContaining({ pid: other.pid, allowed: false }))
    await expect(mac.files).not.toHaveFile({ folder }, { quiet: 0 })
  } finally {
    other.kill()
    await once(other, 'exit')
  }
  await expect(mac.files).not.toHaveFile({ folder }, { quiet: 500 })
})
