import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { eventually, ridealong } from '../harness/processes.ts'
import { IMPORTS } from '../harness/project.ts'
import { openDebugDesk, type DebugDesk } from './debug-desk.ts'
import { NOTES_PROJECT, PAGE_OBJECT, SPEC } from './notes-app.ts'

const NEXT = '[aria-current=step]'
const LINE = '.source [aria-current]'
const STATUS = '[role=status]'
const asWindowsSaves = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`

test('it refuses at once in CI, and where there is no display', async () => {
  const inCI = await ridealong(['debug'], { env: { CI: 'true', DISPLAY: ':0' } })
  expect(inCI).toMatchObject({ code: 1, stderr: expect.stringContaining('this is CI') })
  if (process.platform !== 'linux') return
  const blind = await ridealong(['debug'], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } })
  expect(blind).toMatchObject({ code: 1, stderr: expect.stringContaining('there is no display') })
})

describe.runIf(HAS_DESKTOP)('with a person at the screen', () => {
  let desk: DebugDesk
  beforeAll(async () => void (desk = await openDebugDesk(NOTES_PROJECT)))

  const output = async (...args: string[]) => (await desk.cli(args).ended).output
  const isMarked = () => desk.page.evaluate(`document.querySelector('ridealong-marks') !== null`)
  const noWindowIsLeft = () => eventually(async () => expect(await desk.desktop.windows()).toEqual([]))

  test('stepping, picking, mending a page object and recording leave a spec that passes', async () => {
    const { project, page, panel, shows, press, textOf } = desk
    project.write('notes-page.ts', asWindowsSaves(PAGE_OBJECT))
    const run = desk.cli(['debug', 'notes.spec.ts:4'])
    await shows(NEXT, 'go to /')
    await shows(LINE, "await page.goto('/')")
    await press('Step')
    await shows(NEXT, "fill getByLabel('Title')")
    await shows(LINE, 'await this.title.fill(title)')
    expect(await isMarked()).toBe(true)
    expect(await page.evaluate(`document.querySelector('input').value`)).toBe('')
    // Neither the marks nor the panel are the page's.
    expect(await output('tree')).not.toMatch(/ridealong|Continue/i)
    expect(await page.evaluate('typeof ridealongAct')).toBe('undefined')

    await press('Pick')
    await eventually(async () => {
      await page.hover('h1')
      await page.hover('#clear')
      expect(await isMarked()).toBe(true)
    })
    await page.click('#clear')
    await shows('output', '1 match')
    const picked = await panel.evaluate(`document.querySelector('input').value`)
    expect(picked).toBe("page.getByRole('button', { name: 'Clear all' })")
    expect(await page.evaluate(`document.querySelector('p').textContent`)).toBe('')
    await panel.click('input')
    await panel.press('ctrl+a')
    await panel.type("getByRole('button')")
    await shows('output', '2 matches')
    // The person has gone to the page and back, which would have closed a menu.
    expect(await page.evaluate('window.blurred')).toBeUndefined()
    await shows('[aria-label=Matches]', 'button "Save note"')

    await press('Continue')
    await shows('.problem', "could not click getByRole('button', { name: 'Store' })")
    await shows('[aria-label=Mend]', 'button "Save note"')
    expect(await output('find', 'Save')).toContain('Save note')
    await press('Point at the element')
    await eventually(async () => {
      await page.hover('h1')
      await page.hover('#save')
      expect(await isMarked()).toBe(true)
    })
    await page.click('#save')
    await shows('.diff .added', "{ name: 'Save note' }")
    expect(project.read('notes-page.ts')).toBe(asWindowsSaves(PAGE_OBJECT))

    await press('notes.spec.ts:7')
    await panel.click('[aria-label="Stop at line 10"]')
    await shows('.source [aria-pressed=true]', '10')
    await press('Write the change')
    await shows(NEXT, 'toHaveCount')
    expect(project.read('notes-page.ts')).toBe(asWindowsSaves(PAGE_OBJECT.replace('Store', 'Save note')))
    await press('Traffic')
    await panel.click('summary|GET /quota.json')
    await shows('.exchange', '"left": 41')
    expect(await output('net', 'log')).toContain('quota.json')

    await press('Step')
    await shows(STATUS, 'At the end')
    await press('Record')
    await shows(STATUS, 'Recording')
    await page.click('#save')
    await page.sees('p|3 saved')
    await page.click('#clear')
    await page.sees('p|Nothing left')
    await press('Record')
    await shows('.diff', 'Clear all')
    expect(project.read('notes.spec.ts')).toBe(SPEC)
    await press('Write the change')
    await run.printed(/Wrote notes.spec.ts:11/)
    expect(await textOf('.source')).toContain('Clear all')
    await press('Continue')
    expect(await run.ended).toMatchObject({ code: 0, output: expect.stringContaining('1 passed') })
    await noWindowIsLeft()

    const spec = project.read('notes.spec.ts')
    expect(spec).toMatch(/toHaveCount\(2\)\n[^]*'Save note' \}\)\.click[^]*expect[^]*'Clear all'[^]*Nothing left/)
    expect(await project.vitest(['notes.spec.ts'])).toMatchObject({ code: 0 })
  })

  test('record --append puts steps after the line, in the style of the file', async () => {
    const { project, page } = desk
    const head =
      'import { test } from "ridealong";\n\ntest("later", async ({ page }) => {\n\tawait page.goto("/"); // Open it.\n'
    const tail = '\t// This  stays as it is.\n\tawait page.getByText( "1 saved" ).waitFor();\n});\n'
    project.write('later.spec.ts', head + tail)
    const run = desk.cli(['record', '--append', 'later.spec.ts:4'])
    await run.printed(/Recording/)
    await page.click('input')
    await page.type("Ada's")
    await page.click('#save')
    await page.sees('p|1 saved')
    run.signalGroup('SIGINT')
    expect(await run.ended).toMatchObject({ code: 0, output: expect.stringContaining('Added 2 steps') })

    const spec = project.read('later.spec.ts')
    expect(spec.startsWith(head.replace('{ test', '{ expect, test').replace('{ page', '{ page, net')), spec).toBe(true)
    expect(spec.endsWith(tail), spec).toBe(true)
    expect(spec).toContain(`\tawait page.getByRole("textbox", { name: "Title" }).fill("Ada's");\n`)
    expect(await project.vitest(['later.spec.ts'])).toMatchObject({ code: 0 })
  })

  test('attached: a pause outlasts every limit, a changed file stays, Rerun reads it, and Ctrl-C cleans up', async () => {
    const { project, desktop, shows, press } = desk
    const specWith = (name: string, timeout = 30_000) => `${IMPORTS}
test.afterEach(({ page }) => page.title().then((title) => console.log('cleaned up', title)))
test('waits', { timeout: 1 }, async ({ page }) => {
  await page.goto('/')
  await page.getByText('Cookies').click({ timeout: 1 }).catch(() => {})
  const answer = page.waitForResponse('**/quota.json', { timeout: ${10 * timeout} })
  await page.pause({ message: 'Look around' })
  await page.getByRole('button', { name: '${name}' }).click({ timeout: ${timeout} })
  await answer
  await page.pause({ message: 'Saved' })
})
test('is never reached', () => console.log('second test'))`
    project.write('pause.spec.ts', specWith('Keep note', 200))
    const browser = await desktop.startBrowser('about:blank')
    const run = desk.cli(['debug', 'pause', '--run'], { RIDEALONG_BROWSER: 'attach' })
    await shows('.note', 'Look around')
    expect(await output('act', 'label:Title', 'From a terminal')).toContain('fill')
    expect(await output('read')).toContain('Notes')
    await press('Continue')
    await press('button "Save note"')
    await shows('.diff .added', 'Save note')
    project.write('pause.spec.ts', specWith('Save'))
    await press('Write the change')
    await shows('[role=alert]', 'has changed on disk')
    expect(project.read('pause.spec.ts')).toBe(specWith('Save'))

    await press('Rerun')
    await shows('.note', 'Look around')
    await press('Continue')
    await shows('.note', 'Saved')
    run.signalGroup('SIGINT')
    const ended = await run.ended
    expect(ended.output.match(/^cleaned up Notes/gm), ended.output).toHaveLength(2)
    expect(ended.output).not.toMatch(/^second test|Unhandled/m)
    expect(ended.code, ended.output).toBe(0)
    expect(await output('read')).toContain('NoSession')
    await browser.quit()
    await noWindowIsLeft()
  })

  test.for([
    ['panel', /Ridealong debug/],
    ["test's window", /Notes/],
  ] as const)('a plain failure stops with the page alive, and closing the %s ends the run', async ([, title]) => {
    const body = `await page.goto('/')\nexpect(await page.title()).toBe('Tasks')`
    desk.project.write('plain.spec.ts', `${IMPORTS}test('fails', async ({ page }) => {\n${body}\n})`)
    const run = desk.cli(['debug', 'plain', '--run'])
    await desk.shows('.problem', "expected 'Notes' to be 'Tasks'")
    await desk.shows(LINE, "toBe('Tasks')")
    await desk.close(title)
    expect(await run.ended).toMatchObject({ code: 1, output: expect.stringContaining('1 failed') })
    await noWindowIsLeft()
  })
})
