/** xdotool is the person. This test's own bridge only looks, to tell it where things are. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, type AppLocator, type Mac } from 'ridealong'
import { CLI, ridealong, run, start } from '../../system/harness/processes.ts'
import { configWith, createProject } from '../../system/harness/project.ts'

const config = configWith(`{ browser: 'launch', mac: { allow: ['ridealong-fixture', 'mousepad'] } }`)
const xdotool = (...args: (string | number)[]) => run('xdotool', args.map(String))

/** At a person's pace, which slows with the machine: reading the app here takes as long as it does in the recorder. */
async function click(target: AppLocator, times = 1) {
  const start = performance.now()
  const { x, y, width, height } = (await target.boundingBox())!
  const pause = 0.3 + (6 * (performance.now() - start)) / 1000
  await xdotool('mousemove', x + (width >> 1), y + (height >> 1), 'sleep', pause, 'click', '--repeat', times, 1)
}

async function record(mac: Mac, id: string) {
  const project = createProject({ 'vitest.config.ts': config })
  const recorder = start(process.execPath, [CLI, 'record', '--app', id, '--out', 'flow.spec.ts'], {
    cwd: project.folder,
  })
  await recorder.printed(/Recording/)
  return {
    project,
    app: await mac.app(id),
    async spec(interrupt = true) {
      if (interrupt) recorder.signalGroup('SIGINT')
      expect(await recorder.ended).toMatchObject({ code: 0, output: expect.stringContaining('Wrote flow.spec.ts') })
      return project.read('flow.spec.ts')
    },
  }
}

test('a flow through a form replays unedited, and its password is nowhere', async ({ mac }) => {
  const { project, app, spec } = await record(mac, 'ridealong-fixture')
  await click(app.getByRole('checkbox'))
  await click(app.getByRole('combobox'))
  await click(app.getByRole('menuitem', { name: 'Large' }))
  await click(app.getByRole('row', { name: 'Teapot' }), 2)
  await click(app.getByRole('menuitem', { name: 'Orders' }))
  await click(app.getByRole('menuitem', { name: 'Refresh' }))
  await click(app.getByLabel('Name'))
  await xdotool('type', "Ann O'Neil\thunter2!x")
  await click(app.getByRole('button', { name: 'Sign in' }))
  await expect(app.getByTestId('status')).toHaveText("Ann O'Neil gave 9 characters")

  expect(await spec()).toMatchInlineSnapshot(`
    "import { expect, test } from 'ridealong'

    test('the flow recorded on ridealong-fixture', async ({ mac }) => {
      const password = process.env.E2E_PASSWORD
      if (!password) throw new Error('Set the environment variable E2E_PASSWORD to what goes into "Password".')

      const app = await mac.launch('ridealong-fixture')
      await app.activate()
      await app.getByRole('checkbox', { name: 'Subscribe' }).check()
      await app.getByRole('combobox', { name: 'Size' }).selectOption('Large')
      await app.getByRole('row', { name: 'Teapot' }).dblclick()
      await app.menu('Orders', 'Refresh')
      await app.getByRole('textbox', { name: 'Name' }).fill("Ann O'Neil")
      await app.getByRole('textbox', { name: 'Password' }).fill(password)
      await app.getByRole('button', { name: 'Sign in' }).click()
      await expect(app).toMatchTree(\`
        - window "Ridealong Fixture":
          - text: /Ann O'Neil gave \\\\d+ characters?/
          - checkbox "Subscribe" [checked]
          - table:
            - row "Teapot" [selected]:
              - cell "Teapot" [selected]
      \`)
    })
    "
  `)
  const files = readdirSync(join(project.folder, '.ridealong'), { recursive: true, withFileTypes: true })
  const stored = files
    .filter((file) => file.isFile())
    .map((file) => readFileSync(join(file.parentPath, file.name), 'utf8'))
  expect(stored.join()).toContain('Sign in')
  expect(stored.join()).not.toContain('hunter')

  expect(await project.vitest([], { E2E_PASSWORD: 'hunter2!x' })).toMatchObject({ code: 0 })
})

test('a flow in mousepad replays unedited', async ({ mac }) => {
  const { project, app, spec } = await record(mac, 'mousepad')
  await click(app.getByRole('textbox'))
  await xdotool('type', 'Tea for twq')
  await xdotool('key', 'BackSpace', 'o', 'Return')
  await xdotool('type', 'and two for tea')
  await xdotool('key', 'ctrl+f')
  await click(app.getByRole('checkbox', { name: 'Match case' }))
  await expect(app.getByRole('checkbox', { name: 'Match case' })).toBeChecked()

  // The first line is a fill or typing, by whether the app had taken the Enter when it was read.
  expect(await spec()).toMatch(
    /'Tea for two'.*'Enter'.*'and two for tea'.*'ControlOrMeta\+f'.*\.check\(\).*toMatchTree/s,
  )
  expect(await project.vitest()).toMatchObject({ code: 0 })
})

test('quitting the app ends the recording', async ({ mac }) => {
  const { project, app, spec } = await record(mac, 'ridealong-fixture')
  await click(app.getByRole('menuitem', { name: 'Orders' }))
  await click(app.getByRole('menuitem', { name: 'Leave' }))
  expect(await spec(false)).toContain("await app.menu('Orders', 'Leave')")
  expect(await project.vitest()).toMatchObject({ code: 0 })
})

test('an app that is not allowed is not recorded', async () => {
  const { folder: cwd } = createProject({ 'vitest.config.ts': config })
  const { code, output } = await ridealong(['record', '--app', 'galculator', '--out', 'flow.spec.ts'], { cwd })
  expect(output).toContain('"galculator" is not in mac.allow')
  expect(code).toBe(1)
})
