import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP, startDesktop, type Desktop } from '../harness/desktop.ts'
import { connectDevTools, DEVTOOLS, type DevTools } from '../harness/devtools.ts'
import { CLI, eventually, start, tempFolder } from '../harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../harness/project.ts'
import { createPerson, type Person } from '../recorder/person.ts'
import { plant } from './routes.ts'
import { startSite } from './site.ts'

const routes = plant(Number(process.env.SEED ?? 15))
const typed = routes.flatMap(({ field, value }, index) =>
  field ? { id: `#f${index} input`, value, isBoxes: field.includes('maxlength') } : [],
)
const answer = routes.find(({ prompt }) => prompt)!.value
/** Nothing tells it from a key, so no archive may have it. */
const unplaced = routes.find(({ name }) => name === 'a row’s key')!.value
const variables = Object.fromEntries(routes.flatMap(({ variable, value }) => (variable ? [[variable, value]] : [])))

function textUnder(folder: string, pattern: RegExp) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => pattern.test(path))
  expect(paths, String(pattern)).not.toEqual([])
  return paths.map((path) => readFileSync(join(folder, path), 'utf8')).join('\n')
}

/** By their start and by their end, since half of a key has leaked too. */
function leaked(text: string, among = routes) {
  const has = (value: string) =>
    /^\d+$/.test(value)
      ? new RegExp(`(?<![\\w.])${value}(?!\\w)`).test(text)
      : [value.slice(0, 14), value.slice(-14)].some((part) => text.includes(part))
  return among.filter(({ isSecret, value }) => isSecret && has(value)).map(({ name }) => name)
}

function lost(text: string, { ids = true } = {}) {
  return routes
    .filter(({ isSecret, isId, value }) => !isSecret && (ids || !isId) && !text.includes(value))
    .map(({ name }) => name)
}

describe.runIf(HAS_DESKTOP)('secrets and their look-alikes, in an everyday browser', () => {
  let desktop: Desktop
  let person: Person
  let site: string
  let devTools: DevTools

  beforeAll(async () => {
    ;[desktop, site] = await Promise.all([
      startDesktop(),
      startSite(
        routes,
        routes.map(({ value }) => value),
      ),
    ])
    const browser = await desktop.startBrowser('about:blank', DEVTOOLS)
    await eventually(async () => (devTools = await connectDevTools(browser)))
    person = createPerson(desktop, parseInt(readFileSync(join(browser.profile, 'DevToolsActivePort'), 'utf8')))
  })

  const projectWith = (files = {}) =>
    createProject(
      {
        'vitest.config.ts': configWith(
          `{ browser: 'attach', timeout: 30_000, trace: true }`,
          '{ testTimeout: 150_000 }',
        ),
        ...files,
      },
      { ...desktop.env, ...variables },
    )

  test('are planted by more than 60 routes', () => {
    expect(routes.filter(({ isSecret }) => isSecret).length).toBeGreaterThan(60)
    expect(routes.filter(({ isSecret }) => !isSecret).length).toBeGreaterThan(20)
  })

  test('are told apart in the terminal, the report, the trace, a tree and an archive', async () => {
    const archive = join(tempFolder(), 'site.har')
    const project = projectWith({
      'typed.json': JSON.stringify({ typed, answer }),
      'a.spec.ts': `${IMPORTS}import { typed, answer } from './typed.json'
        test('takes every route', async ({ page, net, context }) => {
          net.recordHar(${JSON.stringify(archive)})
          await page.goto('${site}')
          for (const { id, value } of typed) {
            const boxes = await page.locator(id).all()
            for (const [i, box] of boxes.entries()) await box.fill(boxes.length > 1 ? value[i] : value)
          }
          page.on('dialog', (dialog) => dialog.accept(answer))
          await page.locator('#go').click()
          await expect(page.locator('h1')).toHaveText('Done')
          await context.cookies()
          console.log((await page.locator('ol li').allTextContents()).join('\\n'))
          await expect(page.locator('ol')).toMatchTree({ name: 'all' })
          expect.soft(await page.locator('ol li').allTextContents()).toEqual([])
          await expect(page.locator('ol'), 'en-US').toHaveText('',
{ timeout: 1 })
        })
        test('keeps the rest of a heading', async ({ page }) => {
          await page.goto('${site}')
          await page.setContent('<h1>Added ' + process.env.STRIPE_KEY + ' to the shop</h1>')
          await expect(page).toMatchTree({ name: 'heading' })
          await page.setContent('<h1>Something has gone wrong</h1>')
          await expect(page).not.toMatchTree({ name: 'heading' })
        })`,
    })
    const { output } = await project.vitest()
    const report = join(project.folder, '.ridealong/report')
    const written = {
      terminal: output,
      report: textUnder(report, /index\.html$/),
      markdown: textUnder(report, /\.md$/),
      trace: textUnder(report, /files.*\.js$/),
      tree: textUnder(project.folder, /\.aria\.yml$/),
      archive: readFileSync(archive, 'utf8'),
    }
    for (const [where, text] of Object.entries(written)) {
      expect.soft(leaked(text), `leaked into the ${where}`).toEqual([])
      if (where !== 'markdown')
        expect.soft(lost(text, { ids: where !== 'archive' }), `lost from the ${where}`).toEqual([])
    }
    expect(written.archive).not.toContain(unplaced)
    expect(output).toMatch(/saved \S+site\.har\n\d+ random-looking strings got stand-ins/)
    expect(output).toMatch(/Tests +1 failed \| 1 passed/)
    expect(written.tree).toContain(String.raw`heading /^Added \S{16,} to the shop$/`)
    expect(output, 'the code frame').toContain("locator('ol'), 'en-US')")
  })

  test('are told apart in a recording, its spec and its copy of the site', async () => {
    const project = projectWith()
    const args = ['record', site, '--out', 'a.spec.ts', '--offline', '--verify', 'off']
    const recorder = start(process.execPath, [CLI, ...args], {
      cwd: project.folder,
      env: { ...desktop.env, ...variables },
    })
    await recorder.printed(/Recording/)
    person.lookAt(site)
    await person.sees('[data-ridealong-ui]')
    await person.click(typed[0].id)
    const page = await devTools.attach(site)
    await page.command('Page.enable')
    for (const { value, isBoxes } of typed) await person.type(`${isBoxes ? value.split('').join('\t') : value}\t`)
    await person.press('Return')
    await eventually(() => page.command('Page.handleJavaScriptDialog', { accept: true, promptText: answer }), 60_000)
    await person.sees('h1|Done')
    recorder.signalGroup('SIGINT')
    const { output } = await recorder.ended

    const written = {
      terminal: output,
      spec: project.read('a.spec.ts'),
      recording: textUnder(project.folder, /events\.jsonl$/),
      archive: textUnder(project.folder, /\.har$|traffic\.json$/),
    }
    for (const [where, text] of Object.entries(written))
      expect.soft(leaked(text), `leaked into the ${where}`).toEqual([])
    for (const where of ['recording', 'archive'])
      expect.soft(lost(written[where], { ids: false }), `lost from the ${where}`).toEqual([])
    expect(written.recording + written.archive + written.spec).not.toContain(unplaced)
    expect(output).toMatch(/In the copy of the site:\n +\d+ random-looking strings got stand-ins/)
    expect(output, 'no step has a random string').not.toContain('In the recording')
    expect(written.spec).toContain('.fill(oneTimeCode.charAt(5))')
    expect(written.spec).toContain(routes.find(({ name }) => name === 'a postal code')!.value)
  })
})
