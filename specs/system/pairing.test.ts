import { once } from 'node:events'
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { EXTENSION_ID } from '../../framework/shared/protocol/pairing.ts'
import { HAS_DESKTOP, pairingOf, startDesktop, startPersonalBrowser, type Desktop } from './harness/desktop.ts'
import { eventually, ridealong, startSites, tempFolder } from './harness/processes.ts'
import { createProject, IMPORTS } from './harness/project.ts'

const SPEC = { 'a.spec.ts': `${IMPORTS}test('t', ({ page }) => page.title())` }

test('setup writes a private, paired folder, keeps its pairing, and uninstall removes it', async () => {
  const env = { RIDEALONG_HOME: join(tempFolder(), 'home') }
  const file = join(env.RIDEALONG_HOME, 'extension/pairing.json')
  expect((await ridealong(['setup'], { env })).output).toContain('Load unpacked')
  const pairing = readFileSync(file, 'utf8')
  expect(statSync(file).mode & 0o077).toBe(0)
  expect(readFileSync(join(file, '../manifest.json'), 'utf8')).not.toContain('browsingData')
  await ridealong(['setup'], { env })
  expect(readFileSync(file, 'utf8')).toBe(pairing)

  writeFileSync(file, '{ "format": 2 }')
  expect(await ridealong(['doctor'], { env })).toMatchObject({
    code: 1,
    output: expect.stringContaining('has format 2'),
  })
  writeFileSync(file, pairing)
  await ridealong(['uninstall'], { env })
  expect(existsSync(env.RIDEALONG_HOME)).toBe(false)
})

describe.runIf(HAS_DESKTOP)('once set up', () => {
  let desktop: Desktop
  let site: string
  const doctor = async () => (await ridealong(['doctor'], { env: desktop.env })).output

  beforeAll(async () => {
    ;[desktop, { url: site }] = await Promise.all([startDesktop(), startSites()])
  })

  test('a paired browser that does not answer is an error, not a launch', async () => {
    const { code, output } = await createProject(SPEC, desktop.env).vitest()
    expect(output).toContain('BrowserNotConnected: no browser with the Ridealong extension answers')
    expect(code).toBe(1)
    expect(await desktop.windows()).toEqual([])
    expect((await ridealong(['stop'], { env: desktop.env })).output).toContain('Ended the daemon')
  })

  test('a taken port is named', async () => {
    const { port } = pairingOf(desktop)
    const server = createServer((_, response) => response.end()).listen(port, '127.0.0.1')
    await once(server, 'listening')
    expect(await doctor()).toContain(`port ${port} is held by a program that is not a Ridealong hub`)
    await once(server.close(), 'close')
  })

  test('a false hub is refused by the extension and by a run, and learns nothing', async () => {
    const { port, secret } = pairingOf(desktop)
    const heard: string[] = []
    let hangUps = 0
    const server = createServer((_, response) => response.end()).listen(port, '127.0.0.1')
    new WebSocketServer({ server }).on('connection', (socket, request) => {
      socket.on('close', () => request.headers.origin === `chrome-extension://${EXTENSION_ID}` && hangUps++)
      socket.on('message', (data: Buffer) => {
        heard.push(data.toString())
        const open = {
          id: 1,
          client: 1,
          method: 'tab.open',
          params: { viewport: { width: 400, height: 300 }, settings: {} },
        }
        for (const message of [{ nonce: 'a'.repeat(32), proof: 'b'.repeat(64) }, {}, open])
          socket.send(JSON.stringify(message))
      })
    })
    const browser = await startPersonalBrowser(desktop, site)
    await eventually(() => expect(hangUps).toBeGreaterThan(0))
    expect((await createProject(SPEC, desktop.env).vitest()).output).toContain('HubRefused: the hub on port')

    expect(await desktop.windows()).toHaveLength(1)
    for (const message of heard) expect(Object.keys(JSON.parse(message))).toEqual(['protocol', 'role', 'nonce'])
    expect(heard.join()).not.toContain(secret)
    server.close().closeAllConnections()
    await browser.quit()
  })

  test('an old extension is named, and setup brings it up to date', async () => {
    const folder = join(desktop.env.RIDEALONG_HOME, 'extension')
    const current = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')).version_name
    for (const name of ['manifest.json', 'background.js']) {
      writeFileSync(join(folder, name), readFileSync(join(folder, name), 'utf8').replaceAll(current, '0.0.1+old'))
    }
    await startPersonalBrowser(desktop, site)
    expect((await createProject(SPEC, desktop.env).vitest()).output).toMatch(
      /VersionMismatch: .* is version 0\.0\.1\+old.*\n {2}Run `ridealong setup`/,
    )

    await ridealong(['setup'], { env: desktop.env })
    await eventually(async () => expect(await doctor()).toMatch(/✓ Profile "default" .* is connected/))
  })

  test('a run with a wrong secret is refused', async () => {
    const home = tempFolder()
    cpSync(desktop.env.RIDEALONG_HOME, home, { recursive: true })
    writeFileSync(
      join(home, 'extension/pairing.json'),
      JSON.stringify({ ...pairingOf(desktop), secret: 'f'.repeat(64) }),
    )
    expect((await createProject(SPEC, { RIDEALONG_HOME: home }).vitest()).output).toContain('HubRefused')
  })

  test('a web page cannot open a socket to the hub', async () => {
    const { output } = await createProject(
      {
        'a.spec.ts': `${IMPORTS}test('t', async ({ page }) => {
          await page.goto('${site}personal/')
          const outcome = await page.evaluate((port) => new Promise((resolve) => {
            const socket = new WebSocket('ws://127.0.0.1:' + port)
            socket.onopen = socket.onerror = (event) => resolve(event.type)
          }), ${pairingOf(desktop).port})
          expect(outcome).toBe('error')
        })`,
      },
      desktop.env,
    ).vitest()
    expect(output).toContain('1 passed')
  })
})
