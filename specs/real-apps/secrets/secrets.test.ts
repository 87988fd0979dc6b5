import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../../system/harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../../system/harness/project.ts'
import { APP_NAMES, startApp } from '../harness/apps.ts'

const from = (path: string) => JSON.stringify(join(import.meta.dirname, path))

/** The spec sees real values, so it can list what passed on the wire. Then it prints them all, with nothing to label them. */
const specFor = (name: string, url: string) => `${IMPORTS}import { writeFileSync } from 'node:fs'
  import { SIGN_IN } from ${from('../harness/sign-in.ts')}
  import { VISITS } from ${from('visits.ts')}
  test('visits', async ({ page, net }) => {
    await SIGN_IN['${name}'](page, '${url}')
    const { secrets, id } = await VISITS['${name}'](page, '${url}')
    for (const { url, headers } of net.log()) {
      const cookies = (headers.cookie ?? '').split('; ').map((pair) => pair.replace(/^[^=]*="?|"$/g, ''))
      const sent = [...cookies, headers.authorization?.split(' ')[1], new URL(url).searchParams.get('code')]
      secrets.push(...sent.filter((value) => value?.length >= 16))
    }
    const found = { secrets: [...new Set(secrets)], id }
    writeFileSync(process.env.FOUND, JSON.stringify(found))
    console.log([id, ...found.secrets].join('\\n'))
  })`

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((it) =>
    it.isDirectory() ? filesIn(join(folder, it.name)) : it.isFile() ? join(folder, it.name) : [],
  )
}

test.for(APP_NAMES)('%s: no secret is written, and an id stays readable', async (name) => {
  const app = await startApp(name)
  const options = "{ replay: 'record', trace: true, timeout: 30_000 }"
  const project = createProject({
    'vitest.config.ts': configWith(options, '{ testTimeout: 300_000, hookTimeout: 300_000 }'),
    'a.spec.ts': specFor(name, app.url),
  })
  const found = join(tempFolder(), 'found.json')
  const { code, output } = await project.vitest([], { FOUND: found })
  await app.stop()
  expect(code, output).toBe(0)

  const { secrets, id }: { secrets: string[]; id: string } = JSON.parse(readFileSync(found, 'utf8'))
  expect(secrets).not.toEqual([])
  const written = new Map(
    filesIn(project.folder).map((it) => [relative(project.folder, it), readFileSync(it, 'latin1')]),
  )
  expect([...written.keys()].join('\n')).toMatch(/^__traffic__\/a\.spec\.ts\//m)
  for (const [where, text] of written.set('the terminal', output)) {
    const leaked = [app.user.password, ...secrets].filter((secret) =>
      [secret.slice(0, 24), secret.slice(-24)].some((part) => text.includes(part)),
    )
    expect.soft(leaked, `leaked into ${where}`).toEqual([])
  }
  expect(output).toContain(id)
  expect(written.get('.ridealong/report/index.html')).toContain(id)
})
