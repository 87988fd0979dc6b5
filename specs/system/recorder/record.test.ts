import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { eventually } from '../harness/processes.ts'
import { FLOWS, PASSWORD } from './flows.ts'
import { openStudio } from './studio.ts'

describe.runIf(HAS_DESKTOP)('ridealong record', async () => {
  const studio = await openStudio()
  const { project, record } = studio
  const UNCHECKED = ['--verify', 'off']

  test('text and Enter with no blur become a checked spec, with no password and no generated id', async () => {
    const { code, output, spec } = await record('at/sign-in', FLOWS['at/sign-in'], ['--title', 'Ada signs in'])
    expect(output).toContain('The spec is verified')
    expect(code).toBe(0)
    // On a busy machine an assertion gets a timeout too, and with that another layout.
    const statements = spec
      .replace(/\s+/g, ' ')
      .replace(/(?:, )?\{ timeout: \d+,? \}/g, '')
      .split(/ await | const /)
      .slice(2)
    expect(statements).toEqual([
      "page.goto('/desk/at/sign-in')",
      "page.getByRole('textbox', { name: 'Email' }).fill('ada@example.com')",
      "passwordField = page.getByLabel('Password')",
      'passwordField.fill(password)',
      "passwordField.press('Enter')",
      expect.stringMatching(/toHaveRequest.*'POST', url: '\/desk\/api\/session'.*status: 200/),
      expect.stringMatching(/toHaveURL.*'\/desk\/at\/account'/),
      expect.stringMatching(/getByRole\('heading', \{ name: 'Hello, Ada', exact: true \}\).*toBeVisible/),
    ])

    const recordings = join(project.folder, '.ridealong/recordings')
    const folder = join(
      recordings,
      readdirSync(recordings).find((name) => name !== '.gitignore'),
    )
    expect(readdirSync(folder)).toEqual(['events.jsonl'])
    expect([folder, join(folder, 'events.jsonl')].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0])
    expect(readFileSync(join(folder, 'events.jsonl'), 'utf8')).not.toContain(PASSWORD.slice(0, 5))
  })

  test('a step in an iframe finds it by what it is, and not by its place', async () => {
    const { spec } = await record('at/pay', FLOWS['at/pay'], UNCHECKED)
    expect(spec).toContain(`const frame = page.frameLocator('iframe[src*="/desk/at/voucher"]')`)
  })

  test('the bar pauses, picks assertions and stops, and the page hears none of that', async () => {
    const { spec } = await record(
      'at/ticket',
      async (person) => {
        await person.evaluate(`window.clicks = 0, addEventListener('click', () => clicks++)`)
        await person.click('button "Pause"')
        await person.sees('button "Resume"')
        await person.click('[name=details]')
        await person.type('private')
        await person.click('button "Resume"')
        await person.sees('button "Pause"')
        for (const [kind, element] of [
          ['Text', 'h1'],
          ['Visible', 'button|Create'],
          ['Screenshot', 'h1'],
        ]) {
          await person.click(`button "${kind}"`)
          await person.sees('StaticText "Pick an element"')
          await person.click(element)
          await person.sees('StaticText "Recording"')
        }
        expect(await person.evaluate('clicks')).toBe(1)
        await person.click('button "Stop"')
        return 'ended'
      },
      UNCHECKED,
    )
    expect(spec).toMatchInlineSnapshot(`
      "import { expect, test } from 'ridealong'

      test('the flow recorded on /desk/at/ticket', async ({ page }) => {
        await page.goto('/desk/at/ticket')
        // TODO: The recording was paused here. What was done meanwhile is not in the spec.
        await expect(page.getByRole('heading', { level: 1 })).toHaveText('New ticket')
        await expect(page.getByRole('button', { name: 'Create' })).toBeVisible()
        await expect(page.getByRole('heading', { name: 'New ticket' })).toMatchScreenshot('picture')
      })
      "
    `)
  })

  test('the specs pass unedited, and say which variable they lack', async () => {
    project.write('lacking.spec.ts', project.read('sign-in.spec.ts').replaceAll('E2E_PASSWORD', 'E2E_UNSET'))
    const { output } = await project.vitest(['--maxWorkers=1'], { E2E_PASSWORD: PASSWORD })
    expect(output).toMatch(/Tests +1 failed \| 3 passed/)
    expect(output).toContain('Error: Set the environment variable E2E_UNSET')
  })

  test('a key that a field takes for itself is a step', async () => {
    const { spec } = await record(
      'at/account',
      async (person) => {
        await person.evaluate(`document.body.innerHTML = '<input aria-label="Tags">'`)
        await person.evaluate(`onkeydown = (e) => { if (e.key === ',') e.preventDefault(), e.target.value = '' }, 0`)
        await person.click('input')
        await person.type('red,blue')
      },
      UNCHECKED,
    )
    expect(spec.match(/(?:fill|press\w*)\(.*/g)).toEqual(["fill('red')", "pressSequentially(',')", "fill('blue')"])
  })

  test("a menu at the end of the body is hovered for, and a component's label is its button", async () => {
    const html = `<nav><button onmouseenter="menu.hidden = false">More</button></nav>
      <p><my-button><template shadowrootmode="open"><button><slot></slot></button></template>Save</my-button></p>
      <div id="menu" role="menu" hidden><div role="menuitem">Share</div></div>`
    const { spec } = await record(
      `/pages/show?${new URLSearchParams({ html })}`,
      async (person) => {
        await person.hover('nav button')
        await person.click('[role=menuitem]')
        await person.click('my-button')
      },
      UNCHECKED,
      'components',
    )
    expect(spec.match(/(?<=await page\.)getBy.*/g)).toEqual([
      "getByRole('button', { name: 'More' }).hover()",
      "getByRole('menuitem', { name: 'Share' }).click()",
      "getByRole('button', { name: 'Save' }).click()",
    ])
  })

  test('widgets are found by their names, and the spec fails when any of them stops working', async () => {
    const { spec } = await record(
      'widgets.html',
      async (person) => {
        await person.click('#show')
        await person.click('[placeholder]')
        await person.type(PASSWORD)
        for (const target of ['#more', 'span|Large', '#sort']) await person.click(target)
        await person.click('.rail', 0.8)
        await person.evaluate('window.old = true')
        await person.click('form button')
        await eventually(async () => expect(await person.evaluate('window.old')).toBeUndefined())
      },
      UNCHECKED,
    )
    expect(spec).not.toMatch(/lovelace|nth\(/)
    expect(spec).toContain("getByText('Large').check()")
    expect(spec).toContain('- slider "Heat": "80"')

    const variants = ['', 'more', 'sort', 'remove'].map((broken) =>
      project
        .read('widgets.spec.ts')
        .replaceAll('widgets.html', `widgets.html?broken=${broken}`)
        .replace(/^import .*/, ''),
    )
    const text = `import { expect, test } from 'ridealong'\ntest.use({ timeout: 2000 })\n${variants.join('')}`
    project.write('variants.spec.ts', text)
    const { output } = await project.vitest(['variants'], { E2E_KENNWORT_SECRET: 'x' })
    expect(output).toMatch(/spinbutton "Cups"[^]*cell "Ben"[^]*toBeHidden[^]*3 failed \| 1 passed/)
  })
})
