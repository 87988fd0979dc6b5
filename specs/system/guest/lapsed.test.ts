import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { eventually, REPO, start } from '../harness/processes.ts'
import { IMPORTS } from '../harness/project.ts'
import { startPerson, type Person } from './person.ts'
import { stateOf } from './site.ts'

const accountTests = (count: number) => `${IMPORTS}
  test.for(Array.from({ length: ${count} }, (_, i) => i))('account %i', async (_, { page }) => {
    await page.goto('/account')
    await expect(page.getByText('Overdrawn')).toBeHidden()
    await expect(page.getByRole('heading')).toHaveText('Account of ada')
  })`

describe.runIf(HAS_DESKTOP)('a lapsed session', () => {
  let person: Person
  beforeAll(async () => void (person = await startPerson()))
  beforeEach(() => void person.site.lapsed.add('ada'))

  test('is one failure, which stops the run', async () => {
    const rule = "signedOutWhen: (url) => url.pathname === '/login', timeout: 2000"
    const { code, output } = await person.project({ 'a.spec.ts': accountTests(50) }, rule).vitest()
    expect(output).toContain('SignedOut: the profile "default" is signed out')
    expect(output).toContain(`The page is at ${person.site.url}/login, which matches \`signedOutWhen\`.`)
    expect(output).toMatch(/Tests +1 failed \| 49 skipped/)
    expect(code).toBe(1)
  })

  test('is told from a test that goes to the sign-in page, or passes through it', async () => {
    person.site.routes['/sso'] = () =>
      '<script>onload = () => setTimeout(() => location = "/enter?user=ada", 100)</script>'
    person.site.routes['/start'] = ({ response }) => void response.writeHead(303, { location: '/sso' })
    const spec = `${IMPORTS}
      test('asks for it', ({ page }) => page.goto('/login'))
      test('is a visitor', async ({ browser }) => (await browser.newPage()).goto('/account'))
      test.describe('opts', () => {
        test.use({ signedOutWhen: false })
        test('out', ({ page }) => page.goto('/account'))
      })
      test.describe('a saved state', () => {
        test.use({ storageState: ${stateOf('ada')}, timeout: 500 })
        test.use({ signedOutWhen: (url, page) => page.getByLabel('Password').isVisible() })
        test('lapses too', ({ page }) => expect(page.goto('/account')).rejects.toThrow('save the state again'))
      })
      test('passes through', async ({ page }) => {
        await page.goto('/start')
        await expect(page.getByRole('heading')).toHaveText('Hello, ada')
      })`
    const { output } = await person.project({ 'a.spec.ts': spec }, "signedOutWhen: '/{login,sso}'").vitest()
    expect(output).toContain('Tests  5 passed (5)')
  })

  test('is found by an assertion of absence after a click, unless the test has meant to sign out', async () => {
    const spec = `${IMPORTS}
      test.beforeEach(({ page }) => page.goto('/show?html=<a href=/account>Account</a> <a href=/login>Sign out</a>'))
      const ABSENCES = {
        hidden: (page) => expect(page.getByText('Overdrawn')).toBeHidden(),
        none: (page) => expect(page.getByRole('alert')).toHaveCount(0),
        not: (page) => expect(page).not.toHaveTitle('Error'),
      }
      test.for(Object.keys(ABSENCES))('%s', async (kind, { page }) => {
        await page.getByText('Account').click()
        await expect(ABSENCES[kind](page)).rejects.toThrow('is signed out')
      })
      test('signs out', async ({ page }) => {
        await page.getByText('Sign out').click()
        await ABSENCES.hidden(page)
      })
      test('expects the sign-in page', async ({ page }) => {
        await page.getByText('Account').click()
        await expect(page.getByLabel('Password')).toBeVisible()
        await ABSENCES.hidden(page)
      })`
    const { output } = await person.project({ 'a.spec.ts': spec }, "signedOutWhen: '/login', timeout: 1000").vitest()
    expect(output).toContain('Tests  5 passed (5)')
  })

  test('without the option, a failure says where it ended, and no baseline is written', async () => {
    const project = person.project({
      'a.spec.ts': `${IMPORTS}
        test.beforeEach(({ page }) => page.goto('/account'))
        test('baselines', async ({ page }) => {
          await expect(expect(page).toMatchScreenshot()).rejects.toThrow('No baseline is written')
          await expect(expect(page).toMatchTree({ name: 'account' })).rejects.toThrow('looks like a sign-in page')
        })
        test('fails', ({ page }) => page.getByText('Delete account').click({ timeout: 100 }))
        test('of the sign-in page itself', async ({ page }) => {
          await page.goto('/login')
          await expect(page).toMatchTree({ name: 'login' })
        })`,
    })
    const { output } = await project.vitest(['-u'])
    expect(output).toMatch(/Tests +1 failed \| 2 passed/)
    expect(output).toMatch(/ElementNotFound.*The test ended on a sign-in page, \S+\/login, so it may be signed out/s)
    expect(readdirSync(join(project.folder, '__snapshots__/a.spec.ts'))).toEqual(['login.aria.yml'])
  })

  test.runIf(existsSync('/usr/bin/script'))('at a terminal, the person signs in and the run goes on', async () => {
    const { desktop } = person
    const { folder } = person.project({ 'a.spec.ts': accountTests(2) }, "signedOutWhen: '/login', timeout: 2000")
    const vitest = `"${process.execPath}" "${join(REPO, 'node_modules/vitest/vitest.mjs')}" run`
    const run = start('script', ['-qec', vitest, '/dev/null'], { cwd: folder, env: desktop.env })
    await run.printed(/You are signed out\. Sign in at/)
    await eventually(async () => expect(await desktop.xdotool('getactivewindow', 'getwindowname')).toBe('Sign in'))
    await desktop.xdotool('type', 'ada\ther-password\n')

    const { code, output } = await run.ended
    expect(output).toContain('2 passed (2)')
    expect(output).not.toContain('her-password')
    expect(code).toBe(0)
  })
})
