import { cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP, startDesktop } from '../harness/desktop.ts'
import { eventually } from '../harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../harness/project.ts'
import { FRONT_END, startTeaRoom } from './tea-room.ts'

const SPEC = `${IMPORTS}
const open = async (page, path = '/') => {
  await page.goto(path)
  await expect(page.locator('#who')).toHaveText('Ada at table 7')
}

test('knows its user', async ({ page, baseURL }) => {
  await open(page)
  await expect(page.getByRole('heading')).toHaveText(process.env.TITLE ?? 'Tea room')
  await expect(page.getByRole('link', { name: 'Sencha' })).toHaveAttribute('href', baseURL + 'teas/Sencha')
  await expect(page.getByAltText('Portrait')).toHaveJSProperty('naturalWidth', 24)
  if (process.env.TODAY) await expect(page.locator('#today')).toHaveText(process.env.TODAY)
})

test('adds a tea', async ({ page }) => {
  const name = process.env.NAME ?? 'Oolong-' + Date.now()
  await open(page, '/new')
  await page.getByLabel('Name').fill(name)
  await page.getByRole('button', { name: 'Add' }).click()
  await expect(page.getByRole('link')).toHaveText(['Sencha', process.env.LISTED ?? name])
})

test('blends', async ({ page }) => {
  await open(page)
  await page.getByRole('button', { name: 'Blend' }).click()
  await expect(page.getByRole('status')).toHaveText('Bergamot over Assam')
  if (process.env.FAIL) throw new Error('on purpose')
})

test('brews', async ({ page }) => {
  await open(page)
  await page.getByRole('button', { name: 'Brew' }).click()
  await expect(page.getByRole('status')).toHaveText('250 ml')
})

test('says goodbye once', async ({ page, replay }) => {
  test.skip(replay === 'api', 'the server writes that into the page')
  await open(page)
  await page.getByRole('button', { name: 'Close for today' }).click()
  await expect(page.getByRole('alert')).toHaveText('See you tomorrow')
  await open(page)
  await expect(page.getByRole('alert')).toBeHidden()
})
`

const TRAFFIC = '__traffic__/tea.spec.ts'

describe.runIf(HAS_DESKTOP)('a spec that was recorded in the signed-in browser', () => {
  let room: Awaited<ReturnType<typeof startTeaRoom>>
  let desk: ReturnType<typeof createProject>
  let first: Record<string, string>

  const filesIn = (folder: string) => {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()
    const files = names.filter((name) => statSync(join(folder, name)).isFile())
    return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'utf8')]))
  }
  const archives = () => filesIn(join(desk.folder, '__traffic__'))
  const nameOf = (start: string) => readdirSync(join(desk.folder, TRAFFIC)).find((name) => name.startsWith(start))!

  /** A checkout in CI: the spec, its archives and a build, with a `signIn` that cannot work. */
  function checkout(options: string, editScript = (source: string) => source) {
    const project = createProject({
      'tea.spec.ts': SPEC,
      'sign-in.ts': `export default ({ page }) => page.goto('${room.url}sign-in')`,
      'vitest.config.ts': configWith(`{ signIn: 'sign-in.ts', ${options} }`),
    })
    cpSync(join(desk.folder, '__traffic__'), join(project.folder, '__traffic__'), { recursive: true })
    cpSync(FRONT_END, join(project.folder, 'dist'), { recursive: true })
    project.write('dist/app.js', editScript(project.read('dist/app.js')))
    return project
  }

  beforeAll(async () => {
    const desktop = await startDesktop()
    room = await startTeaRoom()
    const browser = await desktop.startBrowser(`${room.url}sign-in`)
    await eventually(async () => expect(await browser.title()).toContain('Signed in'))
    const config = configWith(`{ baseURL: '${room.url}', timeout: 20_000 }`)
    desk = createProject(
      { 'tea.spec.ts': SPEC, 'vitest.config.ts': config },
      { ...desktop.env, RIDEALONG_REPLAY: 'record' },
    )
    const { code, output } = await desk.vitest()
    expect(code, output).toBe(0)
    expect(output).toContain('attached')
    first = archives()
  })

  test('has one archive a test, which share their assets and hold no secret and no port', () => {
    const names = Object.keys(first).map((name) => name.replace(/\.[\da-f]{6,}\./, '.*.'))
    expect(names.filter((name) => name.startsWith('tea.spec.ts/'))).toHaveLength(5)
    expect(names.filter((name) => name.endsWith('.js'))).toEqual(['assets/app.*.js'])
    const all = Object.values(first)
      .join('\n')
      .replace(/^ {2}"origin".*/gm, '')
    for (const secret of [...room.secrets, new URL(room.url).host]) expect(all).not.toContain(secret)
  })

  test('is recorded again to the same answers, and a test that fails leaves its archive alone', async () => {
    room.state.teas = ['Sencha']
    const { output } = await desk.vitest(['-t', 'blends|brews'], { FAIL: '1' })
    expect(output).toContain('1 failed | 1 passed')
    const [blends, brews] = ['blends', 'brews'].map((start) => `tea.spec.ts/${nameOf(start)}`)
    expect(archives()[blends]).toBe(first[blends])
    const socketOf = (text: string) => JSON.parse(text).requests.find(({ type }) => type === 'websocket')
    expect(socketOf(archives()[brews])).toEqual(socketOf(first[brews]))
  })

  test('is refused where its archive is missing or damaged, and reaches no server', async () => {
    const project = checkout(`replay: 'api', baseURL: '${room.url}'`)
    rmSync(join(project.folder, TRAFFIC, nameOf('adds')))
    const damage = (start: string, edit: (text: string) => string) =>
      project.write(`${TRAFFIC}/${nameOf(start)}`, edit(project.read(`${TRAFFIC}/${nameOf(start)}`)))
    damage('blends', (text) => text.slice(0, 200))
    damage('brews', (text) => text.replace('"ridealongTraffic": 1', '"ridealongTraffic": 2'))
    damage('knows', (text) => text.replace(/"asset": "app[^"]*"/, '"asset": "gone.js"'))
    const before = room.state.requests
    const { output } = await project.vitest()
    expect(output).toContain('4 failed | 1 skipped')
    expect(output).toContain(
      `InvalidArchive: cannot replay "adds a tea"\n  ${TRAFFIC}/${nameOf('adds')}: the file does not exist.`,
    )
    expect(output).toContain("RIDEALONG_REPLAY=record npx vitest run tea.spec.ts -t 'adds a tea'")
    for (const fault of ['at line', 'it has version 2', 'Update Ridealong', 'assets/gone.js does not exist'])
      expect(output).toContain(fault)
    expect(room.state.requests).toBe(before)
  })

  describe('with the server down', () => {
    beforeAll(() => room.stop())

    test("passes against a new build, on the archive's day and in its zone and language", async () => {
      const project = checkout(`replay: 'api', site: 'dist', timeout: 20_000`, (source) => `${source}\n// A new build`)
      project.write('dist/words.json', '{ "title": "Tea house" }')
      const path = `${TRAFFIC}/${nameOf('knows')}`
      const elsewhere = { time: '2024-02-28T20:00:00Z', timezoneId: 'Pacific/Auckland', locale: 'de-DE' }
      const archive = project.read(path).replace(/(?<=teas\?)\d+/g, String(Date.parse(elsewhere.time) + 1))
      project.write(
        path,
        `\ufeff${JSON.stringify({ ...JSON.parse(archive), ...elsewhere }, null, 2).replaceAll('\n', '\r\n')}`,
      )
      const { code, output } = await project.vitest([], { TITLE: 'Tea house', TODAY: 'Donnerstag, 29. Februar 2024' })
      expect(code, output).toBe(0)
      expect(output).toContain('4 passed | 1 skipped')
    })

    test('fails once the build has a bug, and shows the nearest request', async () => {
      const project = checkout(`replay: 'api', site: 'dist'`, (source) =>
        source
          .replace('over: base', 'over: flavour')
          .replace('cups: 2', 'cups: 3')
          .replace("await api('POST', 'teas', { name: $('input').value, at: new Date() })", '')
          .replace(
            "$('#today')",
            "if (location.search + location.pathname === '/') fetch('/api/tea').catch(() => {})\n$&",
          ),
      )
      const recorded = /Oolong-\d+/.exec(project.read(`${TRAFFIC}/${nameOf('adds')}`))![0]
      const { output } = await project.vitest([], { LISTED: recorded })
      expect(output).toContain('4 failed | 1 skipped')
      expect(output).toMatch(
        /GET \S+\/api\/tea\n +The nearest recorded request is GET \S+\/api\/teas\?\d+\n +path: recorded '\/api\/teas', now '\/api\/tea'/,
      )
      expect(output).toMatch(/PUT \S+\/api\/blends\/.*\n.*nearest.*\n +body\.parts\.part-\w+\.over: recorded/)
      expect(output).toContain('message.cups: recorded 2, now 3')
      expect(output).toMatch(/"adds a tea" has left out a request that was recorded\n +POST \S+\/api\/teas/)
      expect(output).toContain('RIDEALONG_REPLAY=record npx vitest run tea.spec.ts -t brews')
    })

    test('passes from the archive alone, on another origin and a month later, and the variable wins', async () => {
      const project = checkout(`replay: 'off', baseURL: 'https://tea.test/', timeout: 20_000`)
      const env = { RIDEALONG_REPLAY: 'all', RIDEALONG_REPLAY_CLOCK_OFFSET: String(31 * 86_400_000) }
      const { code, output } = await project.vitest([], env)
      expect(code, output).toBe(0)
      expect(output).toContain('5 passed')
    })
  })
})
