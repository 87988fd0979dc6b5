import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP, personalState, startDesktop, startPersonalBrowser, type Desktop } from './harness/desktop.ts'
import { ownSpecs } from './harness/own-specs.ts'
import { eventually, startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

const HEAD = `${IMPORTS}import { elsewhere, isReallyHidden, PATIENT, served, STRICT } from './pages.ts'\n`

describe.runIf(HAS_DESKTOP)('an everyday browser, without "Allow User Scripts"', () => {
  let desktop: Desktop
  let site: string
  let browser: Awaited<ReturnType<typeof startPersonalBrowser>>

  async function run(files: Record<string, string>, env?: NodeJS.ProcessEnv) {
    const config = configWith(`{ baseURL: '${site}', allowDebugger: false }`, '{ maxWorkers: 1, isolate: false }')
    const all = { 'vitest.config.ts': config, ...ownSpecs('reach', ['pages.ts']), ...files }
    return createProject(all, desktop.env).vitest([], env)
  }

  async function expectToPass(files: Record<string, string>, env?: NodeJS.ProcessEnv) {
    const { code, output } = await run(files, env)
    expect(code, output).toBe(0)
    expect(output).toMatch(/Tests +(\d+) passed \(\1\)/)
  }

  beforeAll(async () => {
    ;[desktop, { url: site }] = await Promise.all([startDesktop(), startSites()])
    browser = await startPersonalBrowser(desktop, site, undefined, { userScripts: false })
  })

  test('popups and dialogs take no focus and leave nothing behind', async () => {
    await eventually(async () => expect(await personalState(browser)).toMatchObject({ focused: true }))
    const before = await personalState(browser)
    await expectToPass({
      'a.spec.ts': `${HEAD}
        test('opens', async ({ page, context }) => {
          context.on('dialog', (dialog) => dialog.accept('yes'))
          const asking = served('<script>print(); document.title = prompt()</script>')
          await page.goto(served('<a target=_blank>Link</a><a>Plain</a><button>Script</button><script>for (const a of document.querySelectorAll("a")) a.href = "' + asking + '"; document.querySelector("button").onclick = () => open(document.links[0].href)</script>'))
          for (const [name, modifiers] of [['Link', []], ['Plain', ['Shift']], ['Script', []]]) {
            const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText(name, { exact: true }).click({ modifiers })])
            await expect(popup).toHaveTitle('yes')
          }
        })`,
    })
    expect(await personalState(browser)).toEqual(before)
    expect(await desktop.xdotool('getactivewindow')).toBe(browser.window)
    await eventually(async () => expect((await desktop.windows()).map(({ id }) => id)).toEqual([browser.window]))
  })

  test('init scripts run first; what a strict policy stops, or a dialog listener throws, fails by name', async () => {
    const { output } = await run({
      'a.spec.ts': `${HEAD}
        test('plain', async ({ page }) => {
          await page.addInitScript('window.early = "first"')
          await page.goto(served('<script>document.title = early</script>'))
          await expect(page).toHaveTitle('first')
        })
        test('strict', async ({ page }) => {
          await page.exposeFunction('greet', (name) => 'Hi ' + name)
          page.on('dialog', (dialog) => dialog.accept('Ada'))
          await page.goto(served('<button>Go</button><script nonce=n>onclick = async () => (document.title = await greet(prompt()))</script>', STRICT))
          await page.getByRole('button').click()
          await expect(page).toHaveTitle('Hi Ada')
          await expect(page.evaluate('1')).rejects.toThrow('Allow User Scripts')
        })
        test('throws', async ({ page }) => {
          page.on('dialog', () => Promise.reject(new Error('from the listener')))
          await page.goto(served('<script>document.title = confirm()</script>'))
          console.log('the page got ' + (await page.title()))
        })
        test('refused', async ({ page }) => {
          await page.addInitScript('window.early = "first"')
          await page.goto(served('<h1>Strict</h1>', STRICT))
          await expect(page.getByRole('heading')).toBeVisible()
        })`,
    })
    expect(output).toContain('2 failed | 2 passed')
    expect(output).toContain('the page got false')
    expect(output).toMatch(/a.spec.ts > throws\n.*from the listener/)
    expect(output).toMatch(/a.spec.ts > refused\n.*the init scripts did not run in .*\n.*Allow User Scripts/)
  })

  describe('behind a window that covers the screen', () => {
    beforeAll(async () => {
      await desktop.cover()
    })

    test('pages do what they do in view, and the UI libraries work', () =>
      expectToPass({ ...ownSpecs('reach', ['covered.spec.ts']), ...ownSpecs('libraries') }, { COVERED: '1' }))

    test('a page may be covered and uncovered at any time, and hears nothing twice', () =>
      expectToPass({
        'a.spec.ts': `${HEAD}import { execFileSync } from 'node:child_process'
          const editor = execFileSync('xdotool', ['search', '--name', '^Editor$'], { encoding: 'utf8' }).trim()
          test('toggles', async ({ page }) => {
            async function cover(covered) {
              execFileSync('wmctrl', covered ? ['-i', '-a', editor] : ['-i', '-r', editor, '-b', 'add,hidden'])
              await expect.poll(() => isReallyHidden(page), PATIENT).toBe(covered)
            }
            await page.goto(served('<p id=box style="transition: opacity 50ms; height: 1px">Box</p>'))
            await cover(false)
            await page.evaluate(\`
              log = []; ticks = 0; frames = 0
              setInterval(() => ticks++, 5)
              requestAnimationFrame(function next() { frames++; requestAnimationFrame(next) })
              for (const type of ['transitionend', 'visibilitychange']) document.addEventListener(type, () => log.push(type))
              new ResizeObserver(([entry]) => log.push(entry.contentRect.height)).observe(box)\`)
            const expected = [1]
            for (const [index, covered] of [true, false, true].entries()) {
              await expect.poll(() => page.evaluate('log'), PATIENT).toEqual(expected)
              await cover(covered)
              await page.evaluate('ticks = frames = 0')
              await expect.poll(() => page.evaluate('ticks > 30 && frames > 5'), PATIENT).toBe(true)
              await page.evaluate((n) => Object.assign(box.style, { height: n + 'px', opacity: 1 / n }) && 0, index + 2)
              expected.push(index + 2, 'transitionend')
            }
            await expect.poll(() => page.evaluate('log'), PATIENT).toEqual(expected)
          }, 120_000)`,
      }))

    test("a page keeps its height while another test's debugger has brought the bar", () =>
      expectToPass({
        'a.spec.ts': `${HEAD}
          test.use({ allowDebugger: true })
          for (let round = 0; round < 4; round++) {
            test('has a route ' + round, ({ page }) => page.route('**/none', (route) => route.abort()))
            test('has none ' + round, async ({ page }) => {
              await page.goto(served('<p>Tea</p>'))
              const heights = await page.evaluate(async () => {
                const seen = new Set()
                for (let look = 0; look < 40; look++) {
                  seen.add(innerHeight)
                  await new Promise((next) => setTimeout(next, 10))
                }
                return [...seen]
              })
              expect(heights).toEqual([720])
            })
          }`,
      }))
  })
})
