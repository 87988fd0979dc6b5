import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { CORNERS, cornerSquares, html, pixels } from '../screenshot/pixels.ts'
import { HAS_DESKTOP, startDesktop, startPersonalBrowser } from './harness/desktop.ts'
import { startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

let site: string
beforeAll(async () => void ({ url: site } = await startSites()))

const config = () => configWith(`{ baseURL: '${site}', viewport: { width: 400, height: 300 } }`)

describe('baselines', () => {
  const FOLDER = '__snapshots__/a.spec.ts'
  const named = (name: string) => `${FOLDER}/${name}-${process.platform}.png`
  const spec = (tests: Record<string, string>) =>
    `${IMPORTS}
    const receipt = async (page, query, name, options, matchers = (it) => it) => {
      await page.goto('/screenshot/receipt.html?' + query)
      await matchers(expect(page.getByRole('main'))).toMatchScreenshot(name, { mask: [page.getByRole('time')], ...options })
    }
    ${Object.entries(tests)
      .map(([title, body]) => `test('${title}', async ({ page }) => { ${body} })`)
      .join('\n')}`
  let project: ReturnType<typeof createProject>
  const bytes = (name: string) => readFileSync(join(project.folder, name))

  test('are written locally, once the picture is loaded and steady', async () => {
    project = createProject({
      'vitest.config.ts': config(),
      'a.spec.ts': spec({
        pixels: `await receipt(page, 'slow=700', 'receipt')`,
        dom: `await receipt(page, '', 'receipt.png', { mode: 'dom' })`,
        'has no name': `await page.setContent('Hello'); await expect(page).toHaveScreenshot({ mode: 'dom' })`,
      }),
    })
    const { code, output } = await project.vitest([], { CI: '' })
    expect([code, output]).toEqual([0, expect.stringContaining('3 written')])
    const files = readdirSync(join(project.folder, FOLDER)).map((name) => `${FOLDER}/${name}`)
    expect(files.sort()).toEqual(['has-no-name-1-dom', 'receipt-dom', 'receipt'].map(named).sort())
    expect(pixels(bytes(named('receipt'))).colours()).toContain('#008000')
  })

  test('are compared in CI, and each kind of failure says what it is', async () => {
    project.write(named('corrupt'), bytes(named('receipt')).subarray(0, 200))
    project.write(
      'a.spec.ts',
      spec({
        same: `await receipt(page, '', 'receipt')`,
        tolerated: `await receipt(page, 'word=paid', 'receipt', { mode: 'dom', maxDiffPixelRatio: 0.05 })`,
        shift: `await receipt(page, 'shift=1', 'receipt', { timeout: 700 })`,
        word: `await receipt(page, 'word=placid', 'receipt', { timeout: 700 })`,
        size: `await receipt(page, '', 'receipt', { mode: 'dom', scale: 2, timeout: 700 })`,
        corrupt: `await receipt(page, '', 'corrupt')`,
        missing: `await receipt(page, '', 'missing', { mode: 'dom' })`,
        negated: `await receipt(page, '', 'receipt', { mode: 'dom', timeout: 700 }, (it) => it.not)`,
      }),
    )
    await project.vitest(['--reporter=json', '--outputFile=out.json'], { CI: '1' })
    const [{ assertionResults }] = JSON.parse(project.read('out.json')).testResults
    const said = Object.fromEntries(assertionResults.map((it: any) => [it.title, it.failureMessages[0] ?? it.status]))
    expect(said).toEqual({
      same: 'passed',
      tolerated: 'passed',
      shift: expect.stringMatching(/\d+ pixels differ/),
      word: expect.stringMatching(/\d+ pixels differ/),
      size: expect.stringContaining('The size differs: expected 332x252, received 664x504'),
      corrupt: expect.stringMatching(/^CorruptBaseline: .* is corrupt/),
      missing: expect.stringContaining('None is written in CI'),
      negated: expect.stringContaining('It still matches'),
    })
    expect(existsSync(join(project.folder, named('missing-dom')))).toBe(false)
    const left = (kind: string) => bytes(new RegExp(`${kind}: +(\\S+)`).exec(said.word)![1]!)
    expect(left('expected')).toEqual(bytes(named('receipt')))
    expect(left('actual')).not.toEqual(left('expected'))
    expect(pixels(left('diff')).colours()).toContain('#ff0000')
  })

  test('are replaced by -u, but never with a picture that keeps changing', async () => {
    const before = bytes(named('receipt-dom'))
    project.write(named('corrupt-dom'), 'not a picture')
    project.write(
      'a.spec.ts',
      spec({
        changed: `await receipt(page, 'word=paid', 'receipt', { mode: 'dom' })`,
        corrupt: `await receipt(page, '', 'corrupt', { mode: 'dom' })`,
        restless: `await receipt(page, '', 'clock', { mode: 'dom', mask: [], timeout: 700 })`,
      }),
    )
    const { output } = await project.vitest(['-u'])
    expect(output).toMatch(/found no steady picture[^]*1 failed \| 2 passed/)
    expect(bytes(named('receipt-dom'))).not.toEqual(before)
    expect(bytes(named('corrupt-dom'))).toEqual(before)
    expect(existsSync(join(project.folder, named('clock-dom')))).toBe(false)
  })
})

test.runIf(HAS_DESKTOP)('an everyday Retina browser gives fresh pictures of one size, covered or not', async () => {
  const desktop = await startDesktop()
  await startPersonalBrowser(desktop, site, undefined, { flags: ['--force-device-scale-factor=2'] })
  const project = createProject(
    {
      'vitest.config.ts': config(),
      'a.spec.ts': `${IMPORTS}
      const paint = (page, colour) => page.evaluate((colour) => void (document.body.style.background = colour), colour)
      const receipt = async (page) => {
        await page.goto('/screenshot/receipt.html')
        await page.evaluate(() => ['focus', 'blur'].map((type) => addEventListener(type, () => (document.title += type), true)))
        await expect(page).toMatchScreenshot('receipt', { mask: [page.getByRole('time')] })
      }
      const coverUp = async (page) => {
        await receipt(page)
        await page.setContent(${JSON.stringify(html(cornerSquares))})
        await page.screenshot({ path: 'shown.png' })
        console.log('cover it')
        // The page's own world is told that it is visible, so this asks the one thing that cannot be.
        await expect.poll(() => page.screenshot().catch((error) => error.message), { timeout: 60_000 }).toMatch(/allowDebugger: false/)
      }
      test.describe('without the debugger', () => {
        test.override({ allowDebugger: false })
        test('is refused, and can be drawn from the DOM', async ({ page }) => {
          await coverUp(page)
          await paint(page, '#123456')
          await page.screenshot({ mode: 'dom', path: 'dom.png' })
        }, 120_000)
      })
      test('borrows the debugger', async ({ page }) => {
        await receipt(page)
        expect(await page.title(), 'the page has not lost its focus').toBe('Receipt')
        await page.setContent(${JSON.stringify(html(cornerSquares))})
        for (const colour of ['110000', '002200']) {
          await paint(page, '#' + colour)
          await page.screenshot({ path: colour + '.png' })
        }
        await expect(page).toMatchScreenshot('covered')
      }, 120_000)`,
    },
    desktop.env,
  )
  const run = project.startVitest(['run'], { CI: '' })
  await run.printed(/cover it/)
  await desktop.cover()
  const { code, output } = await run.ended
  expect(code, output).toBe(0)

  expect(project.read('.ridealong/report/index.html')).toContain('the debugger was borrowed')

  const look = (name: string) => {
    const { size, corners, at } = pixels(readFileSync(join(project.folder, name)))
    return [size, corners(), at(100, 100)]
  }
  expect(look('shown.png')).toEqual(['800x600', CORNERS, '#ffffff'])
  expect(look('dom.png')).toEqual(['800x600', CORNERS, '#123456'])
  expect(look('110000.png')).toEqual(['800x600', CORNERS, '#110000'])
  expect(look('002200.png')).toEqual(['800x600', CORNERS, '#002200'])
  expect(look(`__snapshots__/a.spec.ts/covered-${process.platform}.png`)).toEqual(['400x300', CORNERS, '#002200'])
})
