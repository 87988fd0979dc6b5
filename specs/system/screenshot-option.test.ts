import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

test("with `screenshot: 'on'` a test that passes has a picture, and with 'off' one that fails has none", async () => {
  const project = createProject({
    'vitest.config.ts': configWith('{ screenshot: process.env.SCREENSHOT }'),
    'tea.spec.ts': `${IMPORTS}test('tea', async ({ page }) => {
      await page.setContent('<h1>Tea</h1>')
      expect(process.env.SCREENSHOT).toBe('on')
    })`,
  })
  const filesIn = (folder: string, ending: string) =>
    readdirSync(join(project.folder, folder), { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith(ending),
    )

  expect((await project.vitest([], { SCREENSHOT: 'off' })).code).toBe(1)
  const [failure] = filesIn('.ridealong/report/failures', '.md')
  expect(project.read(`.ridealong/report/failures/${failure}`)).toMatch(/No screenshot: the option .* is 'off'/)
  expect(filesIn('.ridealong', '.png')).toEqual([])

  expect((await project.vitest([], { SCREENSHOT: 'on' })).code).toBe(0)
  expect(filesIn('.ridealong/output', 'screenshot.png')).toHaveLength(1)
})
