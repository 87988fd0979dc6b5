/** Whole runs, in tiny projects on the specs' desktop. */
import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { eventually, ridealong, run } from '../../system/harness/processes.ts'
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
