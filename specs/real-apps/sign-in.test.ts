import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createProject, IMPORTS } from '../system/harness/project.ts'
import { APP_NAMES, startApp } from './harness/apps.ts'

test.for(APP_NAMES)('%s starts, signs a user in, resets and stops', async (name) => {
  const app = await startApp(name)
  const spec = `${IMPORTS}import { SIGN_IN } from ${JSON.stringify(join(import.meta.dirname, 'harness/sign-in.ts'))}
    test('signs in', ({ page }) => SIGN_IN['${name}'](page, '${app.url}'), 120_000)`
  const { code, output } = await createProject({ 'a.spec.ts': spec }).vitest()
  expect(code, output).toBe(0)
  await app.reset()
  await app.stop()
  await expect(fetch(app.url)).rejects.toThrow('fetch failed')
})
