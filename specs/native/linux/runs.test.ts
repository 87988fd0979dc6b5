/** Whole runs, in tiny projects on the specs' desktop. */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eventually, REPO, ridealong, run } from '../../system/harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../../system/harness/project.ts'

const config = configWith(`{ browser: 'launch', mac: { allow: ['ridealong-fixture'] } }`)
const isRunning = (pid: string) => existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))

test.for(['SIGINT', 'SIGKILL'] as const)(
  'a run that gets %s leaves no app, and the clipboard as it was',
  async (signal) => {
    await run('sh', ['-c', 'printf mine | xclip -selection clipboard >/dev/null 2>&1'])
    const spec = `${IMPORTS}
    test('waits', async ({ mac }) => {
      const app = await mac.launch('ridealong-fixture')
      await mac.clipboard.write('borrowed')
      console.log('launched', app.pid)
      await app.getByRole('link').click({ timeout: 0 })
    })`
    const started = createProject({ 'vitest.config.ts': config, 'a.spec.ts': spec }).startVitest(['run'])
    const [, pid] = await started.printed(/launched (\d+)/)
    expect(isRunning(pid!)).toBe(true)

    started.signalGroup(signal)
    await eventually(() => expect(isRunning(pid!)).toBe(false))
    await eventually(async () => expect((await run('xclip', ['-selection', 'clipboard', '-out'])).stdout).toBe('mine'))
  },
)

test.for([
  ['no display', { DISPLAY: '' }, 'DISPLAY is not set'],
  ['no toolchain', { RIDEALONG_BRIDGE: '', PATH: '/nowhere' }, 'Install Swift 6'],
  ['no accessibility bus', { DBUS_SESSION_BUS_ADDRESS: '' }, 'PermissionMissing: could not launch'],
] as const)('with %s, mac says so, a test can skip, and the next runs', async ([, env, cause]) => {
  const spec = `${IMPORTS}
    test('fails', ({ mac }) => mac.launch('ridealong-fixture'))
    test('skips', async ({ mac, skip }) => {
      skip(!(await mac.isAvailable()))
      await mac.launch('ridealong-fixture')
    })
    test('passes', () => expect(1).toBe(1))`
  const { output } = await createProject({ 'vitest.config.ts': config, 'a.spec.ts': spec }).vitest([], env)
  expect(output).toContain(cause)
  expect(output).toContain('1 failed | 1 passed | 1 skipped')
})

test("input: 'os' does not reach a browser that is not allowed", async () => {
  const spec = `${IMPORTS}
    test('clicks', async ({ page }) => {
      await page.setContent('<button>Go</button>')
      await page.getByRole('button').click({ input: 'os' })
    })`
  const { output } = await createProject({ 'vitest.config.ts': config, 'a.spec.ts': spec }).vitest()
  expect(output).toMatch(/AppNotAllowed: could not click.*\n.*The browser has to be in mac.allow: .*'chrom/)
})

test('a missing program names itself, and takes only its own call with it', async () => {
  const spec = `${IMPORTS}import { writeFileSync } from 'node:fs'
    test('goes on', async ({ mac }) => {
      const app = await mac.launch('ridealong-fixture')
      await expect(app.ocr()).rejects.toThrow('Install tesseract-ocr.')
      writeFileSync('saved.txt', 'text')
      await expect(mac.files.waitFor({ folder: '.', name: 'saved.txt' })).rejects.toThrow('Install lsof.')
      await expect(mac.notifications.all()).rejects.toThrow('A session bus is missing')
      await expect(app.getByTestId('status')).toHaveText('Ready')
    })`
  const question = [
    '--session',
    '--print-reply=literal',
    '--dest=org.a11y.Bus',
    '/org/a11y/bus',
    'org.a11y.Bus.GetAddress',
  ]
  const { code, output } = await createProject({ 'vitest.config.ts': config, 'a.spec.ts': spec }).vitest([], {
    PATH: join(REPO, 'bridge-swift/FixtureApp'),
    AT_SPI_BUS_ADDRESS: (await run('dbus-send', question)).stdout.trim(),
    DBUS_SESSION_BUS_ADDRESS: 'unix:path=nowhere',
  })
  expect(code, output).toBe(0)
})

test('doctor names what is missing', async () => {
  expect((await ridealong(['doctor', '--mac'])).output).toContain('✓ Native apps: Accessibility bus')
  const { code, output } = await ridealong(['doctor', '--mac'], { env: { DBUS_SESSION_BUS_ADDRESS: '' } })
  expect(output).toMatch(/✗ Native apps: Accessibility bus is missing.*\n {2}Install at-spi2-core/)
  expect(code).toBe(1)
})

test('toMatchScreenshot writes a baseline, matches it, masks, and fails on a change', async () => {
  const spec = `${IMPORTS}
    test('looks', async ({ mac }) => {
      const app = await mac.launch('ridealong-fixture')
      const status = app.getByTestId('status')
      if (process.env.CHANGE) await app.menu('Orders', 'Refresh')
      await expect(app.getByRole('window')).toMatchScreenshot('masked', { mask: [status, app.getByRole('textbox')] })
      await expect(status).toMatchScreenshot('status', { timeout: process.env.CHANGE ? 1000 : 20_000 })
    })`
  const project = createProject({ 'vitest.config.ts': config, 'a.spec.ts': spec })
  await project.vitest(['-u'])
  expect(await project.vitest([], { CI: '1' })).toMatchObject({ code: 0 })
  const { code, output } = await project.vitest([], { CI: '1', CHANGE: '1' })
  expect(output).toContain("expect(getByTestId('status')).toMatchScreenshot() was not met")
  expect(code).toBe(1)
})

test('the self-test passes, and names no path', async () => {
  const { code, output } = await ridealong(['doctor', '--mac', '--self-test'])
  expect(code, output).toBe(0)
  expect(output).toMatch(/^Ridealong .*Linux[^]*✓ ocr[^]*✓ hide and quit.*\nEvery operation works/)
  expect(output).not.toContain('/')
})
