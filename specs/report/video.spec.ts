import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'ridealong'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'

test(
  "the report plays a failed test's video, and a passed one's is not kept",
  { timeout: 180_000 },
  async ({ page }) => {
    const project = createProject({
      'vitest.config.ts': configWith("{ video: { mode: 'retain-on-failure', size: { width: 640, height: 360 } } }"),
      'a.spec.ts': `${IMPORTS}
      for (const count of [1, 2]) test('has ' + count, async ({ page }) => {
        await page.setContent('<h1 style="font-size: 90px">One teapot</h1>')
        expect(await page.getByRole('heading').count()).toBe(count)
      })`,
    })
    expect((await project.vitest()).output).toContain('1 failed | 1 passed')
    const kept = readdirSync(join(project.folder, '.ridealong/output'), { recursive: true, encoding: 'utf8' })
    expect(kept.filter((name) => name.endsWith('.webm'))).toEqual([expect.stringMatching(/^has-2/)])

    await page.goto(pathToFileURL(join(project.folder, '.ridealong/report/index.html')).href)
    await expect(page.locator('video')).toHaveJSProperty('videoWidth', 640)
    await expect(page.getByText('A video is not redacted.')).toBeVisible()
  },
)
