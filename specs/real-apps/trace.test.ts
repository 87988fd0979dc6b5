/** On other people's apps too, a trace looks as the page did, and marks what each step was aimed at. */
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'
import { APP_NAMES, startApp } from './harness/apps.ts'

const from = (path: string) => JSON.stringify(join(import.meta.dirname, path))

test('each traced step is like a screenshot of its moment, and has its target marked', async () => {
  const apps = await Promise.all(APP_NAMES.map(startApp))
  const flows = APP_NAMES.map(
    (name, i) => `test.describe(() => {
      test.use({ trace: true, baseURL: '${apps[i].url}' })
      test('${name}', async ({ page }) => {
        await SIGN_IN['${name}'](page, '${apps[i].url}')
        await runTracedSteps('${name}', page)
      })
    })`,
  )
  const project = createProject({
    'vitest.config.ts': configWith('{ timeout: 60_000 }', '{ testTimeout: 500_000 }'),
    'flow.spec.ts': `${IMPORTS}import { SIGN_IN } from ${from('harness/sign-in.ts')}
      import { runTracedSteps } from ${from('traced-steps.ts')}
      ${flows.join('\n')}`,
    'look.spec.ts': `${IMPORTS}import { compareMoments } from ${from('compare-moments.ts')}
      test.for(${JSON.stringify(APP_NAMES)})('%s', (name, { page }) => compareMoments(name, page))`,
  })
  const flow = await project.vitest(['flow'])
  expect(flow.code, flow.output).toBe(0)
  await Promise.all(apps.map((app) => app.stop()))
  const look = await project.vitest(['look'])
  expect(look.code, look.output).toBe(0)
  console.log(project.read('shares.txt'))
}, 900_000)
