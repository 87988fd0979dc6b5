/** What a hosted Mac runner has: a small screen, a browser that discards seeded preferences, and no X11 tools. */
import { chmodSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startXvfb } from '../../../framework/driver/launch/display.ts'
import { findBrowser } from '../../../framework/driver/launch/find.ts'
import { QUIET_FLAGS } from '../../../framework/driver/launch/launch.ts'
import { EXTENSION_ID } from '../../../framework/shared/protocol/pairing.ts'
import { atEnd, eventually, ridealong, start, startSites, tempFolder } from '../harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../harness/project.ts'

const VIEWPORTS = `
test('has any viewport, and pictures to match', async ({ page }) => {
  await page.goto('/shop/')
  await page.evaluate(() => {
    document.body.innerHTML = '<button style="position: fixed; right: 0; bottom: 0" onclick="this.remove()">Far</button>'
  })
  const sizes = async () => {
    const png = await page.screenshot({ scale: 'css' })
    return [...(await page.evaluate(() => [innerWidth, innerHeight])), png.readUInt32BE(16), png.readUInt32BE(20)]
  }
  expect(await sizes()).toEqual([1280, 720, 1280, 720])
  await page.setViewportSize({ width: 2400, height: 1500 })
  expect(await sizes()).toEqual([2400, 1500, 2400, 1500])
  await page.getByRole('button').click({ input: 'debugger' })
  await expect(page.getByRole('button')).toBeHidden()
})`

function writeProgram(text: string) {
  const path = join(tempFolder(), 'browser')
  writeFileSync(path, `#!/bin/sh\n${text}\n`)
  chmodSync(path, 0o755)
  return path
}

test('a launched browser gives any viewport on a small Retina screen, and runs code under a strict policy', async () => {
  const display = process.platform === 'linux' ? await startXvfb({ width: 2048, height: 1536 }) : undefined
  if (display) atEnd(display.close)
  // Stands in for Chrome on macOS, which drops the extension settings that it has not signed itself.
  const program = writeProgram(`
    for flag; do case $flag in --user-data-dir=*) rm "\${flag#*=}/Default/Preferences";; esac; done
    exec '${await findBrowser()}' --force-device-scale-factor=2 "$@"`)
  const { url } = await startSites()
  const { code, output } = await createProject({
    'vitest.config.ts': configWith(`{ baseURL: '${url}', timeout: 20_000 }`, '{ testTimeout: 120_000 }'),
    'a.spec.ts': `${IMPORTS}${VIEWPORTS}
      test.describe(() => {
        test.use({ allowDebugger: false, viewport: { width: 600, height: 400 } })
        test('evaluates as a user script', async ({ page }) => {
          await page.goto('/shop/')
          await page.setContent(\`<meta http-equiv="Content-Security-Policy" content="script-src 'none'">\`)
          expect(await page.evaluate(() => devicePixelRatio)).toBe(2)
        })
      })`,
  }).vitest([], { ...display?.env, RIDEALONG_EXECUTABLE: program })
  expect(code, output).toBe(0)
})

test('install-browser tries the browser, and names a policy that forbids it', async () => {
  // Stands in for a managed browser, which says this and runs on.
  const program = writeProgram("echo 'DevTools remote debugging is disallowed by the system admin.' >&2; exec sleep 60")
  const { code, output } = await ridealong(['install-browser'], { env: { RIDEALONG_EXECUTABLE: program } })
  expect(output).toContain('The policy RemoteDebuggingAllowed')
  expect(code).not.toBe(0)
  const working = await findBrowser()
  expect((await ridealong(['install-browser'], { env: { RIDEALONG_EXECUTABLE: working } })).output).toBe(
    `The browser to launch is ${working}.\n`,
  )
})

test('a spec runs attached on a small screen, as the person, and replays with the site gone', async () => {
  const env = { RIDEALONG_HOME: join(tempFolder(), 'home') }
  const site = await startSites()
  expect(await ridealong(['setup'], { env })).toMatchObject({ code: 0 })
  atEnd(() => ridealong(['stop', '--all'], { env }))
  const profile = tempFolder()
  mkdirSync(join(profile, 'Default'))
  const extension = `--load-extension=${join(env.RIDEALONG_HOME, 'extension')}`
  const flags = [...QUIET_FLAGS, '--headless=new', '--screen-info={1024x768}', `--user-data-dir=${profile}`, extension]
  // Without a port to serve, a headless browser ends once its first page has loaded.
  start(await findBrowser(), [...flags, '--remote-debugging-port=0', 'about:blank'], { env: { TMPDIR: profile } })
  await eventually(() => statSync(join(profile, 'Default/Local Extension Settings', EXTENSION_ID)))
  expect((await ridealong(['doctor'], { env })).output).toContain('✓ Tests may use the debugger in "default"')

  const project = createProject({
    'vitest.config.ts': configWith(`{ baseURL: '${site.url}', timeout: 20_000 }`, '{ testTimeout: 120_000 }'),
    'a.spec.ts': `${IMPORTS}
      test.describe(() => {
        test.use({ replay: 'off' })
        test('the person signs in', async ({ page }) => {
          await page.goto('/personal/#email=ada@shop.test&password=correct-horse-battery')
          await expect(page).toHaveTitle(/"ready":true/)
        })
        ${VIEWPORTS}
      })
      test('the shop knows them', async ({ page }) => {
        await page.goto('/shop/')
        await expect(page.getByRole('banner')).toContainText('Signed in as Ada')
      })`,
  })
  const live = await project.vitest([], { ...env, RIDEALONG_REPLAY: 'record' })
  expect(live.code, live.output).toBe(0)
  expect(live.output).toContain('attached')

  site.stop()
  const replayed = await project.vitest(['-t', 'knows'], { RIDEALONG_REPLAY: 'all' })
  expect(replayed.code, replayed.output).toBe(0)
  expect(replayed.output).toContain('1 passed')
})
