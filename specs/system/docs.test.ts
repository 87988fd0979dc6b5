import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { REPO, startSites } from './harness/processes.ts'
import { configWith, createProject } from './harness/project.ts'

const read = (file: string) => readFileSync(join(REPO, file), 'utf8')
const examplesIn = (file: string) => [...read(file).matchAll(/^```ts\n([^]*?)^```$/gm)].map(([, code]) => code!)
const PAGES = [
  'README.md',
  ...readdirSync(join(REPO, 'docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
]

test('the specs in the README and the first pages pass, with the sign-in step that they show', async () => {
  const { url } = await startSites()
  const examples = ['README.md', 'docs/getting-started.md', 'docs/page.md'].flatMap(examplesIn)
  const specs = examples.filter((code) => code.includes('\ntest('))
  const { output } = await createProject({
    'vitest.config.ts': configWith(`{ baseURL: '${url}', signIn: 'sign-in.ts' }`, '{ maxWorkers: 1 }'),
    'sign-in.ts': examples.find((code) => code.startsWith('// sign-in.ts'))!,
    ...Object.fromEntries(specs.map((code, i) => [`${i}.spec.ts`, code])),
  }).vitest([], { SHOP_PASSWORD: 'correct-horse-battery' })
  expect(output).toMatch(/Tests +3 passed \(3\)/)
})

test('every link leads somewhere, and the README links every page', () => {
  for (const page of PAGES) {
    for (const [, target] of read(page).matchAll(/\]\((?!https?:|#)([^)#\s]+)[^)]*\)/g)) {
      expect.soft(existsSync(join(REPO, dirname(page), target!)), `${target} in ${page}`).toBe(true)
    }
    if (page !== 'README.md') expect.soft(read('README.md')).toContain(`(${page})`)
  }
})

test('every permission of the extension is explained', () => {
  for (const permission of JSON.parse(read('extension/manifest.json')).permissions) {
    expect.soft(read('docs/security.md')).toContain(`| \`${permission}\` |`)
  }
})
