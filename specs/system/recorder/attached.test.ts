import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { pixels } from '../../screenshot/pixels.ts'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { eventually } from '../harness/processes.ts'
import { FLOWS, PASSWORD } from './flows.ts'
import { openStudio } from './studio.ts'

describe.runIf(HAS_DESKTOP)('recording in the everyday browser', async () => {
  const studio = await openStudio()
  const { cli, desk, desktop, person, project } = studio
  const browser = await desktop.startBrowser(`${desk}at/sign-in`, { flags: [studio.watched] })
  const run = async (...args: string[]) => (await cli(args, { RIDEALONG_BROWSER: 'attach' }).ended).output

  async function pressInPopup(button: string) {
    await desktop.xdotool('windowactivate', '--sync', browser.window)
    const geometry = await desktop.xdotool('getwindowgeometry', '--shell', browser.window)
    const [x, y, width] = ['X', 'Y', 'WIDTH'].map((name) => Number(new RegExp(`^${name}=(.*)`, 'm').exec(geometry)[1]))
    await desktop.xdotool('mousemove', String(x + width - 153), String(y + 62), 'click', '1')
    person.lookAt('popup.html')
    await person.sees(`button|${button}`)
    await eventually(async () => {
      await person.press('Tab')
      expect(await person.evaluate('document.activeElement.textContent')).toBe(button)
    })
    await person.press('Return')
    await person.sees('button|Take this tab back')
    person.lookAt('/desk/')
    await person.press('Escape')
  }

  test('a lent tab is recorded twice with no reload, is pictured behind another tab, and is then given back', async () => {
    await FLOWS['at/sign-in'](person)
    await person.evaluate(`location.assign('ticket')`)
    await person.sees('select')
    await person.evaluate('window.untouched = true')

    const starting = cli(['monitor', 'start', '--lend'], { RIDEALONG_BROWSER: 'attach' })
    await starting.printed(/Lend this tab/)
    await pressInPopup('Lend this tab')
    expect((await starting.ended).output).toContain('Recording')
    expect(await run('monitor', 'stop')).toContain('Stopped')

    await run('monitor', 'start', 'a team is chosen')
    await person.click('textarea')
    await person.type('\tS')
    await eventually(async () => expect(await person.evaluate('document.querySelector("select").value')).toBe('3'))
    await run('monitor', 'stop')
    const spec = await run('monitor', 'export', '--format', 'spec')
    expect(spec).toContain("test('a team is chosen'")
    expect(spec.match(/selectOption.*/g)).toEqual(["selectOption('Sales')"])
    expect(await run('monitor', 'list')).toMatch(/^\S+ +1 step *\n\S+ +3 steps +a team is chosen\n$/)
    expect(await run('monitor', 'tail')).toMatch(
      /select getByRole\('combobox', \{ name: 'Team' \}\) 'Sales'[^]*stop\n$/,
    )

    // Chrome's own capture is of a window's front tab, which is now one of the user's.
    await person.evaluate(`document.body.style.background = '#123456'`)
    const lentTitle = await browser.title()
    await person.press('ctrl+1')
    await eventually(async () => expect(await browser.title()).not.toBe(lentTitle))
    expect(await run('screenshot', 'lent.png')).toContain('lent.png')
    expect(pixels(readFileSync(join(project.folder, 'lent.png'))).at(2, 2)).toBe('#123456')
    await person.press('ctrl+2')

    await run('stop')
    expect(await person.evaluate(`[untouched, document.querySelector('[data-ridealong-ui]')]`)).toEqual([true, null])
  })

  test('a flow recorded while signed in passes with the server stopped, and its files hold no secret', async () => {
    const { output } = await studio.record(
      'at/account',
      async () => {
        person.lookAt('/ticket')
        expect(await person.evaluate(`document.querySelector('[data-ridealong-ui]')`), 'the personal tab').toBeNull()
        person.lookAt('/account')
        await person.click('input')
        await person.type('Countess\n')
        await person.sees('[role=status]|You are now')
      },
      ['--browser', 'attach', '--offline'],
    )
    expect(output).toContain('The spec is verified')
    expect(output).toContain('holds what you saw')
    const { writes, secrets } = await studio.control()
    expect(writes).toEqual(['PUT /api/account'])

    const files = await desktop.tool('find', project.folder, '-type', 'f')
    const written = files
      .split('\n')
      .map((path) => readFileSync(path, 'utf8'))
      .join('\n')
    expect(written).toContain('Countess')
    expect([PASSWORD, ...secrets].filter((secret) => written.includes(secret))).toEqual([])
    expect(secrets).toHaveLength(2)

    studio.sites.stop()
    expect((await project.vitest()).output).toMatch(/Tests +1 passed/)
  })
})
