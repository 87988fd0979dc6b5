import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { configWith, createProject } from '../../system/harness/project.ts'
import type { AppName } from '../harness/apps.ts'

/** A project with the app's hand-written spec, which signs in by itself in a launched browser. `SITE_URL` replaces `url`. */
export function handWrittenProject(name: AppName, url: string) {
  const read = (path: string) => readFileSync(join(import.meta.dirname, path), 'utf8')
  const options = `{ browser: 'launch', baseURL: process.env.SITE_URL ?? '${url}', signIn: 'sign-in.ts', timeout: 30_000 }`
  return createProject({
    [`${name}.spec.ts`]: read(`${name}.spec.ts`),
    'sign-ins.ts': read('../harness/sign-in.ts'),
    'sign-in.ts': `import { SIGN_IN } from './sign-ins.ts'\nexport default ({ page }) => SIGN_IN['${name}'](page, '${url}')`,
    'vitest.config.ts': configWith(options, '{ testTimeout: 240_000, hookTimeout: 240_000 }'),
  })
}
