/** Follows docs/tutorial.md: its commands, files and edits word for word, and its clicks with real input. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { findBrowser } from '../../framework/driver/launch/find.ts'
import { freePort } from '../../scripts/free-port.ts'
import { blocksIn } from '../system/examples/blocks.ts'
import { startDesktop } from '../system/harness/desktop.ts'
import { eventually, start, tempFolder } from '../system/harness/processes.ts'
import { createPerson } from '../system/recorder/person.ts'
import { orderTeapot, signInToShop } from './tutorial-clicks.ts'

export async function followTutorial(tarball: string) {
  const [desktop, shopPort, pagePort, panelPort] = await Promise.all([
    startDesktop(),
    freePort(),
    freePort(),
    freePort(),
  ])
  const folder = tempFolder()
  const env = { ...desktop.env, RIDEALONG: tarball, npm_config_prefer_offline: 'true', npm_config_audit: 'false' }
  const blocks = (language: string) =>
    blocksIn('docs/tutorial.md', language).map((code) => code.replaceAll('3000', String(shopPort)))
  const [commands, edits] = [blocks('sh'), blocks('diff')]
  const read = (file: string) => readFileSync(join(folder, file), 'utf8')

  const begin = (more = {}) => start('sh', ['-ec', commands.shift()!], { cwd: folder, env: { ...env, ...more } })
  async function next() {
    const command = commands[0]!
    const { code, output } = await begin().ended
    expect(code, `${command}\n${output}`).toBe(command.includes('# fails') ? 1 : 0)
    return output
  }
  function edit() {
    const [before, after] = edits
      .shift()!
      .split('\n')
      .map((line) => line.slice(2))
    const file = 'shop/public/shop/main.js'
    expect(read(file).split(before!)).toHaveLength(2)
    writeFileSync(join(folder, file), read(file).replace(before!, after!))
  }

  await next()
  const shop = begin()
  await shop.printed(/The shop is at/)
  writeFileSync(join(folder, 'vitest.config.mts'), blocks('js')[0]!)

  await next()
  await desktop.startBrowser(`http://localhost:${shopPort}`, { flags: [`--remote-debugging-port=${pagePort}`] })
  await next()
  const person = createPerson(desktop, pagePort)
  await signInToShop(person)

  const recorder = begin()
  await recorder.printed(/Recording/)
  await orderTeapot(person)
  recorder.signalGroup('SIGINT')
  expect((await recorder.ended).output).toContain('The spec is verified')
  expect(read('specs/order.spec.ts')).toBe(blocks('ts')[0])
  expect(await next()).toContain('1 passed')

  edit()
  expect(await next()).toMatch(/ElementNotFound[^]*Add to basket/)

  // The panel's browser has no port. This wrapper gives it one, for the eyes.
  const wrapper = join(tempFolder(), 'browser')
  writeFileSync(wrapper, `#!/bin/sh\nexec '${await findBrowser()}' --remote-debugging-port=${panelPort} "$@"\n`, {
    mode: 0o755,
  })
  const debugging = begin({ RIDEALONG_EXECUTABLE: wrapper })
  const panel = createPerson(desktop, panelPort)
  panel.lookAt('data:text/html')
  await eventually(() => panel.click('button:enabled|Point at the element'))
  await eventually(async () => {
    await person.hover('h1')
    await person.hover('li button')
    expect(await person.evaluate(`document.querySelector('ridealong-marks') !== null`)).toBe(true)
  })
  await person.click('li button')
  await panel.click('button:enabled|Write the change')
  expect((await debugging.ended).output).toContain('1 passed')
  expect(read('specs/order.spec.ts')).toBe(blocks('ts')[0]!.replace('Add to cart', 'Add to basket'))

  expect(await next()).toContain('1 passed')
  shop.signalGroup('SIGINT')
  await shop.ended
  expect(await next()).toContain('1 passed')
  edit()
  expect(await next()).toMatch(/giftWrap/)
  expect([...commands, ...edits]).toEqual([])
}
