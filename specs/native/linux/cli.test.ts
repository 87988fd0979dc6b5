import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { liveProject, refIn } from '../../system/harness/live.ts'

test('the mac commands drive an allowed app, and save a spec that passes', async () => {
  const live = liveProject(`{ timeout: 20_000, mac: { allow: ['ridealong-fixture'] } }`)
  expect((await live.cli('mac', 'launch', 'mousepad')).stderr).toContain('AppNotAllowed')

  const tree = await live.ok('mac', 'launch', 'ridealong-fixture')
  expect(await live.ok('mac', 'apps')).toMatch(/ridealong-fixture .*\(allowed\)/)
  const filled = await live.ok('mac', 'act', refIn(tree, 'textbox "Name"'), 'Ada')
  expect(filled).toMatch(/^fill app\.getByRole\('textbox', \{ name: 'Name', exact: true \}\)\n[^]*\+.*Ada/)
  expect(await live.ok('mac', 'menu', 'Orders')).toContain('Refresh')
  expect(await live.ok('mac', 'menu', 'Orders', 'Refresh')).toMatch(/\+.*Refreshed/)
  expect(await live.ok('mac', 'menu', 'More', 'Ask')).toContain('button "Yes"')
  await live.ok('mac', 'act', 'button:Yes')
  expect(await live.ok('mac', 'windows')).toBe('"Ridealong Fixture"')
  await live.ok('mac', 'screenshot', 'app.png')
  expect(existsSync(join(live.folder, 'app.png'))).toBe(true)
  expect((await live.cli('mac', 'act', 'n99999')).stderr).toContain('StaleRef')

  await live.ok('save', 'app.spec.ts')
  await live.ok('mac', 'quit')
  const run = await live.vitest()
  expect(run.code, live.read('app.spec.ts') + run.output).toBe(0)
})
