import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { IMPORTS } from '../harness/project.ts'
import { startPerson, type Person } from './person.ts'
import { stateOf } from './site.ts'

const signInAs = (user: string) => `export default ({ page }) => page.goto('/enter?user=${user}')`
const GREETED = `${IMPORTS}
  const greets = (name) => async ({ page }) => {
    await page.goto('/')
    await expect(page.getByRole('heading')).toHaveText('Hello, ' + name)
  }`

describe.runIf(HAS_DESKTOP)('who a test is', () => {
  let person: Person
  beforeAll(async () => void (person = await startPerson()))

  test.for([
    ['attach', 'ada', 'you (profile "default")'],
    ['launch', 'robot', 'the user of robot.ts'],
  ])('with %s, only a test that asks for nobody else is %s', async ([mode, own, label]) => {
    person.site.deleted.length = 0
    const provider = person.site.url.replace('127.0.0.1', 'localhost')
    const project = person.project(
      {
        'robot.ts': signInAs('robot'),
        // It stores something on one origin, and ends on another.
        'editor.ts': `export default async ({ page }) => {
          await page.goto('${provider}/show?html=<script>localStorage.ticket = "kept"</script>')
          await page.goto('/enter?user=editor')
        }`,
        'viewer.json': stateOf('viewer'),
        'a.spec.ts': `${GREETED}
          test('plain', greets('${own}'))
          test('a named profile', async ({ browser }) => {
            const page = await browser.newPage({ profile: 'default', storageState: ${stateOf('robot')} })
            await greets('${own}')({ page })
          })
          test('with a visitor', async ({ page, browser }) => {
            const visitor = await browser.newPage()
            await Promise.all([greets('${own}')({ page }), greets('visitor')({ page: visitor })])
          })
          test.describe('viewer', () => {
            test.use({ storageState: 'viewer.json' })
            test('deletes', async ({ page }) => {
              await page.goto('/account')
              await page.getByRole('button', { name: 'Delete account' }).click()
              await expect(page.getByRole('heading')).toHaveText('Deleted')
            })
          })
          test.describe('empty', () => {
            test.use({ storageState: { cookies: [], origins: [] } })
            test('state', greets('visitor'))
          })
          test.describe('no', () => {
            test.use({ signIn: false })
            test('sign-in', greets('visitor'))
          })
          test.describe('own', () => {
            test.use({ signIn: 'editor.ts' })
            test('sign-in', async ({ page }) => {
              await greets('editor')({ page })
              await page.goto('${provider}')
              expect(await page.evaluate('localStorage.ticket')).toBe('kept')
            })
          })
          test.describe('the same', () => {
            test.use({ signIn: 'robot.ts' })
            test('sign-in', greets('robot'))
          })
          test.extend({ storageState: ({}, use) => use(${stateOf('worker')}) })('a fixture', greets('worker'))
          test('plain again', greets('${own}'))`,
      },
      "signIn: 'robot.ts'",
    )
    const { output } = await project.vitest([], { RIDEALONG_BROWSER: mode })

    expect(output).toContain('10 passed')
    expect(person.site.deleted).toEqual(['viewer'])
    expect(output).toContain(`Ran as  ${label}: 3 tests`)
    expect(output).toMatch(/the user in viewer\.json: 1 test\n +viewer . deletes/)
    expect(output).toContain(`${label} and a signed-out visitor: 1 test`)
    expect(project.read('.ridealong/report/index.html')).toContain('the user in viewer.json')
  })
})
