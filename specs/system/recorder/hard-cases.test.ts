import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { openClub, useClub } from './club.ts'

describe.runIf(HAS_DESKTOP)('a recording that is checked by experiment', () => {
  let club: Awaited<ReturnType<typeof openClub>>
  let [spec, output] = ['', '']
  const run = (file: string, env = {}) => club.project.vitest([file], { RIDEALONG_REPLAY: 'off', ...env })

  beforeAll(async () => {
    club = await openClub()
    ;({ output } = await (
      await club.record(useClub, '--out', 'club.spec.ts', '--title', 'the flow', '--replay', 'all')
    ).ended)
    // On a busy machine an assertion gets a timeout too, and with that another layout.
    spec = club.project
      .read('club.spec.ts')
      .replace(/\s+(?=\.\w)/g, '')
      .replace(/\s+/g, ' ')
      .replace(/(?:, )?\{ timeout: \d+,? \}/g, '')
  }, 400_000)

  test('is verified, and shows its progress', () => {
    expect(output).toMatch(/Replaying \d+ steps[^]*Giving step 15 a wrong answer/)
    expect(output).toMatch(/The spec is verified: .*the clock a month ahead, and fails on a wrong answer to line/)
  })

  test.for([
    ["the server's answer is asserted exactly", "expect(page.locator('#answer')).toHaveText('42')"],
    ['a post is found without its time', "page.getByRole('link', { name: title })"],
    ['what is closed is asserted to be', "expect(page.getByText('Closed', { exact: true })).toBeVisible()"],
    ['a button has the name from before the pointer came', "getByRole('button', { name: 'Pin' }).click()"],
    ['a link is named without its count', "getByRole('link', { name: 'Created by you' }).click()"],
    ['a glyph is no name', "getByTitle('Undo').click()"],
    [
      'a click on empty space says so',
      "closes what is open. await page.getByRole('heading', { name: 'Tea club' }).click()",
    ],
    ["a diagram's nodes are found by their labels", /hasText: 'Kettle'.*\.dragTo\(.*hasText: 'Teapot'/],
    ['a double click on an option is a step', "getByRole('option', { name: 'Grace' }).dblclick()"],
    ["a write's assertion has what the steps have set", "body: { title, invited: ['Grace'] }"],
    ['a message that is shown once is in the copy', "getByRole('status')).toHaveText('Your change is saved')"],
    ['a call with the time in its URL is replayed', "getByText('Sencha is ready', { exact: true })"],
    ['URLs are relative', "page.goto('/')"],
  ])('%s', ([, expected]) => expect(spec).toMatch(expected))

  test('nothing is said of times, of what each page shows, of the autosave, or of positions', () => {
    expect(spec).not.toMatch(/\bnow['"]| ago|Fork|English|[dD]raft|nth\(|first\(|osition|127\.0/)
  })

  test('runs live twice, since the name that it creates is made unique, and fails if a step is dropped', async () => {
    const source = club.project.read('club.spec.ts')
    const bare = source.replace(/^import .*|^test\.use.*/gm, '')
    club.project.write(
      'again.spec.ts',
      source + bare + bare.replace(/.*dblclick.*/, '').replace(/'the flow/, "'dropped"),
    )
    const { output: printed } = await run('again')
    expect(printed).toMatch(/× dropped[^]*1 failed \| 2 passed/)
  })

  test('fails when the answer is 41, and when nothing is closed', async () => {
    const wrong = (change: string) =>
      `test.describe('${change}', () => { test.beforeEach(() => fetch('${club.url}api/wrong?${change}'))\n${club.project.read('club.spec.ts').replace(/^import .*/, '')} })\n`
    club.project.write('wrong.spec.ts', `import { expect, test } from 'ridealong'\n${wrong('answer')}${wrong('close')}`)
    expect((await run('wrong')).output).toMatch(/Expected: '42'\s+Received: '41'[^]*getByText\('Closed'[^]*2 failed/)
  })

  test('a field that acts only on keys is typed into', async () => {
    const filter = ({ enter }, page) => enter(page.getByLabel('Filter'), 'green')
    await (
      await club.record(filter, '--out', 'keys.test.ts')
    ).ended
    expect(club.project.read('keys.test.ts')).toMatch(
      /Field\.clear\(\)\s+await filterField\.pressSequentially\('green'\)/,
    )
  })

  test('a check that fails for want of an answer says that the copy is at fault', async () => {
    const [id] = readdirSync(join(club.project.folder, '.ridealong/recordings')).filter((it) => it !== '.gitignore')
    const [events, traffic] = ['events.jsonl', 'traffic.json'].map((name) => `.ridealong/recordings/${id}/${name}`)
    const lines = club.project.read(events).split('\n')
    const second = lines.findIndex((line) => line.includes('"action"') && line.includes('Brew'))
    club.project.write(events, lines.slice(0, second).join('\n'))
    club.project.write(traffic, club.project.read(traffic).replace('POST /api/answer', 'POST /api/other'))
    const { code, output: printed } = await club.convert(id, '--out', 'lacking.test.ts')
    expect(printed).toMatch(/The spec fails against a copy[^]*The fault is in the copy[^]*POST \S+\/api\/answer/)
    expect(code).toBe(1)
  })

  test('passes from its archive, with other random ids, though the server that would sign in is stopped', async () => {
    club.stop()
    expect(readdirSync(join(club.project.folder, '__traffic__/club.spec.ts'))).toHaveLength(1)
    expect((await run('club', { RIDEALONG_REPLAY: undefined })).output).toContain('1 passed')
  })
})
