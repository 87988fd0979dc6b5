import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { PNG } from 'pngjs'
import { beforeAll, expect, test } from 'vitest'
import { COOKIE, TOKEN } from '../../fixtures-sites/kiosk/routes.ts'
import type { RunSummary, TestDetail } from '../../reporter/model/model.ts'
import { eventually, REPO, ridealong, startSites } from './harness/processes.ts'
import { configWith, createProject, IMPORTS } from './harness/project.ts'

type Project = ReturnType<typeof createProject>

let site: string
beforeAll(async () => void ({ url: site } = await startSites()))

const config = (options = '') =>
  configWith(`{ baseURL: '${site}', timeout: 30_000, ${options} }`, '{ testTimeout: 120_000, hookTimeout: 120_000 }')

function reportOf(project: Project) {
  const html = project.read('.ridealong/report/index.html')
  const data = (id: string) => JSON.parse(new RegExp(`id="data:${id}">(.*?)</script>`).exec(html)![1]!)
  const run: RunSummary = data('run')
  const detail = (title: string): TestDetail =>
    data(`${run.tests.find(({ titles }) => titles.at(-1) === title)!.id}.js`)
  return { run, detail }
}

function filesUnder(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  return entries.map(({ parentPath, name }) => join(parentPath, name))
}

test('planted secrets are in no output and no file, with trace on, and none after a merge', async () => {
  const [declared, fromEnvironment] = ['declared-in-the-config-77', 'kept-in-the-environment-31']
  const project = createProject({
    'vitest.config.ts': config('secrets: [process.env.DECLARED]'),
    'secrets.spec.ts': readFileSync(join(REPO, 'specs/report/samples/secrets.ts'), 'utf8'),
    // It does not even import Ridealong.
    'plain.spec.ts': `import { expect, test } from 'vitest'
      test(process.env.DECLARED, () => {
        console.log(process.env.SHOP_PASSWORD)
        expect([process.env.DECLARED, process.env.SHOP_PASSWORD]).toEqual([])
      })`,
  })
  const env = {
    DECLARED: declared,
    SHOP_PASSWORD: fromEnvironment,
    GITHUB_STEP_SUMMARY: join(project.folder, 'out/summary.md'),
  }
  const reporters = ['default', 'github-actions', 'junit', 'json', 'blob'].map((name) => `--reporter=${name}`)
  const files = ['junit=out/junit.xml', 'json=out/results.json', 'blob=out/blobs/1.json'].map(
    (to) => `--outputFile.${to}`,
  )
  project.write('out/summary.md', '')
  const run = await project.vitest([...reporters, ...files], { ...env, NO_COLOR: undefined, FORCE_COLOR: '1' })

  // Pieces, since a secret that is cut short or split by colours has leaked too.
  const pieces = [declared, fromEnvironment, COOKIE, TOKEN.slice(0, 12), TOKEN.slice(-12), btoa(TOKEN).slice(0, 16)]
  pieces.push('spelt out', 'spelt%20out', 'hidden-value-that', 'meta-value-that')
  const leaks = (output: string) => {
    const written = ['.ridealong', 'out'].flatMap((folder) => filesUnder(join(project.folder, folder)))
    return [['the terminal', output], ...written.map((file) => [file, readFileSync(file, 'latin1')])].flatMap(
      ([where, text]) => {
        const plain = stripVTControlCharacters(text!.replaceAll('\\u001b', '\u001b'))
        return pieces.flatMap((piece) => {
          const at = plain.indexOf(piece)
          return at < 0 ? [] : `${where}: ${plain.slice(Math.max(0, at - 60), at + 40)}`
        })
      },
    )
  }
  expect(leaks(run.output)).toEqual([])

  // Each way out was taken.
  for (const text of [
    'the spec logs [redacted]',
    'straight to stdout [redacted]',
    'stray [redacted]',
    'gave up on [redacted]',
  ])
    expect(run.output).toContain(text)
  expect(run.output).toContain("const again = '[redacted]'")
  expect(run.output).toMatch(/^::error .*secrets\.spec\.ts/m)
  expect(project.read('out/junit.xml')).toMatch(/<testcase [^>]*name="signs in with \[redacted\]"[^]*<failure/)
  const [attempt] = reportOf(project).detail('signs in with [redacted]').attempts
  expect(attempt!.errors).toHaveLength(5)
  expect(reportOf(project).detail('signs in with [redacted]').notes).toEqual(['noted [redacted]'])
  expect(attempt!.steps.filter(({ after }) => after).length).toBeGreaterThan(10)
  expect(attempt!.requests.find(({ url }) => url.endsWith('/orders'))).toMatchObject({
    headers: { authorization: '[redacted]', cookie: '[redacted]' },
    body: { text: expect.stringContaining('"note": "[redacted] [redacted]"') },
  })

  // Where the banner spells out the key, the picture has one flat colour.
  const picture = PNG.sync.read(
    readFileSync(join(project.folder, '.ridealong/report/files', attempt!.sights[0]!.picture!)),
  )
  const coloursAlong = (y: number, from: number, to: number) =>
    new Set(Array.from({ length: to - from }, (_, i) => picture.data.readUInt32BE((y * picture.width + from + i) * 4)))
      .size
  expect(coloursAlong(33, 40, 140), 'the name of the kiosk').toBeGreaterThan(2)
  expect(coloursAlong(33, 900, 1200), 'the key').toBe(1)

  // The process that merges has learnt nothing, and prints the spec's lines from disk.
  const merged = await project.vitest(['--merge-reports=out/blobs', '--reporter=default'])
  expect(merged.output).toContain("const again = '[redacted]'")
  expect(leaks(merged.output)).toEqual([])
})

test('two shards merge into one whole report, with its pictures and traces', async () => {
  const spec = (name: string) => `${IMPORTS}
    test('${name} passes', () => {})
    test('${name} fails', async ({ page }) => {
      await page.setContent('<h1>${name}</h1>')
      await expect(page.getByRole('heading')).toHaveText('Coffee', { timeout: 50 })
    })`
  const project = createProject({
    'vitest.config.ts': config("trace: 'retain-on-failure'"),
    'assam.spec.ts': spec('Assam'),
    'sencha.spec.ts': spec('Sencha'),
  })
  for (const shard of [1, 2]) {
    await project.vitest([`--shard=${shard}/2`, '--reporter=blob', `--outputFile=blobs/${shard}.json`])
    expect(reportOf(project).run.tests).toHaveLength(2)
    // Only the blobs travel to the machine that merges.
    rmSync(join(project.folder, '.ridealong'), { recursive: true })
  }

  const summary = join(project.folder, 'summary.md')
  const merged = await project.vitest(['--merge-reports=blobs'], { GITHUB_STEP_SUMMARY: summary })
  expect(merged.code).toBe(1)
  const { run, detail } = reportOf(project)
  expect(run.tests.map(({ titles, outcome }) => `${titles[0]}: ${outcome}`)).toEqual([
    'Assam passes: passed',
    'Assam fails: failed',
    'Sencha passes: passed',
    'Sencha fails: failed',
  ])
  for (const name of ['Assam', 'Sencha']) {
    const { attempts, markdown, sources } = detail(`${name} fails`)
    const [{ sights, steps }] = attempts as [TestDetail['attempts'][0]]
    const file = (id: string) => readFileSync(join(project.folder, '.ridealong/report/files', id))
    expect(PNG.sync.read(file(sights[0]!.picture!))).toMatchObject({ width: 1280, height: 720 })
    expect(String(file(steps.at(-1)!.after!.snapshot))).toContain(name)
    expect(sources[`${name.toLowerCase()}.spec.ts`]![steps.at(-1)!.place!.line]).toContain("toHaveText('Coffee'")
    expect(project.read(`.ridealong/report/${markdown!.path}`)).toContain(`- heading "${name}"`)
  }
  expect(project.read('summary.md')).toMatch(
    /^## Ridealong: 2 failed, 2 passed\n[^]*Failed: Assam fails[^]*Failed: Sencha fails/,
  )

  expect(merged.output).not.toContain('Incomplete')

  project.write('one/1.json', project.read('blobs/1.json'))
  const partial = await project.vitest(['--merge-reports=one'], { GITHUB_STEP_SUMMARY: summary })
  expect(partial.output).toContain('Incomplete  no results from shard 2/2')
  expect(project.read('summary.md')).toContain('Incomplete: no results from shard 2/2')
  expect(reportOf(project).run.missingShards).toEqual(['2/2'])

  for (const shard of [1, 2])
    project.write(
      `blobs/${shard}.json`,
      project.read(`blobs/${shard}.json`).replaceAll('{"version":1,', '{"version":99,'),
    )
  expect((await project.vitest(['--merge-reports=blobs'])).output).toContain(
    'a newer Ridealong recorded these results (format 99',
  )
})

test('a failure is seen before hooks change it, and each attempt keeps what is its own', async () => {
  const project = createProject({
    'vitest.config.ts': config("trace: 'on-first-retry'"),
    'a.spec.ts': `${IMPORTS}import { describe } from 'vitest'
      describe('with a hook', () => {
        test.afterEach(({ page }) => page.setContent('<h1>Tidied</h1>'))
        let attempt = 0
        test('retried', { retry: 2 }, async ({ page }) => {
          await page.setContent('<h1>Attempt ' + ++attempt + '</h1>')
          console.log('in attempt', attempt)
          expect(attempt).toBe(3)
        })
      })
      test('closes its page', async ({ page }) => {
        try {
          await page.setContent('<h1>Still open</h1>')
          await page.getByText('Never').click({ timeout: 50 })
        } finally {
          await page.close()
        }
      })
      test.concurrent.for(['Left', 'Right'])('%s', async (side, { page }) => {
        await page.setContent('<button>' + side + '</button>')
        await page.getByText(side).click()
      })
      test('clears its log', async ({ page, net }) => {
        await page.goto('/kiosk/')
        await Promise.all([page.getByRole('button', { name: 'Order' }).click(), net.waitFor({ method: 'POST' })])
        await expect(page.getByRole('status')).toContainText('placed')
        net.clear()
      })`,
  })
  await project.vitest()
  const { run, detail } = reportOf(project)
  expect(run.tests.map(({ outcome }) => outcome)).toEqual(['flaky', 'failed', 'passed', 'passed', 'passed'])
  expect(
    detail('retried').attempts.map(({ errors, sights, logs, steps }) => ({
      errors: errors.map(({ message }) => message.slice(0, 18)),
      trees: sights.map(({ tree }) => tree),
      logs: logs.map(({ text }) => text),
      traced: steps.some(({ after }) => after),
    })),
  ).toEqual([
    {
      errors: ['expected 1 to be 3'],
      trees: ['- heading "Attempt 1" [level=1]'],
      logs: ['in attempt 1'],
      traced: false,
    },
    {
      errors: ['expected 2 to be 3'],
      trees: ['- heading "Attempt 2" [level=1]'],
      logs: ['in attempt 2'],
      traced: true,
    },
    { errors: [], trees: [], logs: ['in attempt 3'], traced: false },
  ])
  expect(detail('closes its page').attempts[0]!.sights[0]!.tree).toContain('Still open')
  for (const side of ['Left', 'Right'])
    expect(detail(side).attempts[0]!.steps.at(-1)!.title).toBe(`click getByText('${side}')`)

  const [{ requests, steps }] = detail('clears its log').attempts as [TestDetail['attempts'][0]]
  const order = requests.find(({ method }) => method === 'POST')!
  expect(order).toMatchObject({ status: 201, response: { text: expect.stringContaining('"number": 7') } })
  expect(steps[order.step!]!.title).toBe("click getByRole('button', { name: 'Order' })")
})

const FAILS = `${IMPORTS}test('adds up', () => expect(1 + 1).toBe(3))`

test('a report that cannot be written leaves the test’s own error, and says why', async () => {
  // A file where the folder should be stands in for a full disk. For the summary there is a device that is always full.
  const project = createProject({ 'a.spec.ts': FAILS, '.ridealong': '' })
  const hasFullDevice = existsSync('/dev/full')
  const { output, code } = await project.vitest([], {
    GITHUB_STEP_SUMMARY: hasFullDevice ? '/dev/full' : project.folder,
  })
  expect(code).toBe(1)
  expect(output).toContain('AssertionError: expected 2 to be 3')
  expect(output).toContain('Report  could not be written: ENOTDIR')
  expect(output).toContain(`Summary  could not be written: ${hasFullDevice ? 'ENOSPC' : 'EISDIR'}`)
})

test('stdout stays JSON when a program reads it, and `ridealong report` opens what was written', async () => {
  const project = createProject({ 'deep/a.spec.ts': FAILS, browser: '#!/bin/sh\necho "$1" > "$0.opened"' })
  const [cwd, page] = [join(project.folder, 'deep'), join(project.folder, '.ridealong/report/index.html')]
  expect(await ridealong(['report'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('there is no report'),
  })

  const { stdout, stderr } = await project.vitest(['--reporter=json'])
  expect(JSON.parse(stdout)).toMatchObject({ numFailedTests: 1 })
  expect(stderr).toContain('Report  .ridealong/report/index.html')

  const BROWSER = join(project.folder, 'browser')
  chmodSync(BROWSER, 0o755)
  expect((await ridealong(['report'], { cwd, env: { BROWSER } })).stdout).toBe(`Opened ${page}\n`)
  expect(await eventually(() => project.read('browser.opened'))).toBe(`${page}\n`)
  const absent = await ridealong(['report', '../.ridealong/report'], { cwd, env: { BROWSER: `${BROWSER}-not-there` } })
  expect(absent.stdout).toBe(`No browser could be started. Open this file in one: ${page}\n`)
})

test('a test keeps its link when another is added above it', async () => {
  const project = createProject({})
  const idsWith = async (...titles: string[]) => {
    project.write('a.spec.ts', IMPORTS + titles.map((title) => `test('${title}', () => {})\n`).join(''))
    await project.vitest()
    return reportOf(project).run.tests.map(({ id }) => id)
  }
  const before = await idsWith('pours', 'pours')
  const after = await idsWith('boils', 'pours', 'pours')
  expect(after.slice(1)).toEqual(before)
  expect(new Set(after).size).toBe(3)
})

test('`report: false` writes nothing, and still redacts', async () => {
  const project = createProject({
    'vitest.config.ts': configWith("{ report: false, secrets: ['open-sesame-42'] }"),
    'a.spec.ts': `${IMPORTS}test('tells', () => expect('open-sesame-42').toBe(''))`,
  })
  const { output } = await project.vitest()
  expect(output).toContain("expected '[redacted]' to be ''")
  expect(output).not.toContain('sesame')
  expect(existsSync(join(project.folder, '.ridealong'))).toBe(false)
})
