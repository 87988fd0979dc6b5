import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { freePort } from '../../scripts/free-port.ts'
import { handWrittenProject } from './hand-written/project.ts'
import { APP_NAMES, type AppName, startApp } from './harness/apps.ts'

const MONTH_MS = 31 * 86_400_000

/** One test of each app. With `ALL_TESTS=1`, all of them. */
const CHOSEN: Record<AppName, string> = {
  gitea: 'an access token',
  jupyter: 'a notebook computes',
  'node-red': 'two nodes are wired',
  wiki: 'a note that the API has made',
}

test.concurrent.for(APP_NAMES)('a hand-written spec is replayed a month after %s has stopped', async (name) => {
  const app = await startApp(name)
  const project = handWrittenProject(name, app.url)
  const filter = process.env.ALL_TESTS ? [] : ['-t', CHOSEN[name]]
  const recorded = await project.vitest(filter, { RIDEALONG_REPLAY: 'record' })
  expect(recorded.code, recorded.output).toBe(0)
  await app.stop()

  const files = readdirSync(join(project.folder, '__traffic__'), { recursive: true, withFileTypes: true })
  for (const { parentPath, name: file } of files.filter((it) => it.isFile()))
    expect(readFileSync(join(parentPath, file)).includes(app.user.password), file).toBe(false)

  const replayed = await project.vitest(filter, {
    RIDEALONG_REPLAY: 'all',
    RIDEALONG_REPLAY_CLOCK_OFFSET: String(MONTH_MS),
    SITE_URL: `http://localhost:${await freePort()}/`,
  })
  expect(replayed.code, replayed.output).toBe(0)
  expect(replayed.output).toMatch(/Tests +[1-9] passed/)
})
