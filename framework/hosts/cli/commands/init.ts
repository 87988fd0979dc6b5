import { existsSync, mkdirSync, readdirSync, readFileSync, appendFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { configFiles, isOurs } from '../live/project.ts'

const CONFIG = `import { ridealong } from 'ridealong/config'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  // To test your own app, add baseURL: 'https://app.example', or site: { command, url } to start it.
  plugins: [ridealong({})],
  test: { include: ['specs/**/*.spec.ts'] },
})
`

const SPEC = `import { expect, test } from 'ridealong'

test('greets by name', async ({ page }) => {
  // With a baseURL, begin with: await page.goto('/')
  await page.setContent(\`
    <form onsubmit="greeting.textContent = 'Hello, ' + who.value; return false">
      <label>Name <input id="who" /></label>
      <button>Greet</button>
    </form>
    <h1 id="greeting"></h1>
  \`)

  await page.getByLabel('Name').fill('Ada')
  await page.getByRole('button', { name: 'Greet' }).click()

  await expect(page.getByRole('heading')).toHaveText('Hello, Ada')
})
`

function create(file: string, content: string): string {
  if (existsSync(file)) return `Kept ${file}, which is there already.`
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, content)
  return `Wrote ${file}.`
}

export function ignoreOutput(folder = '.'): string[] {
  const file = join(folder, '.gitignore')
  const ignored = existsSync(file) ? readFileSync(file, 'utf8') : ''
  if (/^\/?\.ridealong\/?\r?$/m.test(ignored)) return []
  appendFileSync(file, `${ignored === '' || ignored.endsWith('\n') ? '' : '\n'}.ridealong/\n`)
  return ['Added .ridealong/ to .gitignore.']
}

/** Writes a config and a first spec. It overwrites nothing, and stays out of the way of a config that is there. */
export function init(): string {
  const configs = configFiles('.')
  const [ours, usual] = [configs.find(isOurs), configs.find((name) => name.startsWith('vite'))]
  const manifest = existsSync('package.json') ? readFileSync('package.json', 'utf8') : ''
  // Vitest and Jest also run unit tests with no config at all.
  const hasUnitTests = ours
    ? ours !== usual
    : usual !== undefined || /":\s*"(?:[^"]*\s)?(?:vitest|jest)\b/.test(manifest)
  const isModule = /"type"\s*:\s*"module"/.test(manifest)
  const config = ours ?? `${hasUnitTests ? 'ridealong' : 'vitest'}.config.${isModule ? 'ts' : 'mts'}`
  // The project's own config would collect a `.spec.ts` too, and run it without the plugin.
  const kind = hasUnitTests ? 'e2e' : 'spec'
  const run = `npx vitest run${hasUnitTests ? ` --config ${config}` : ''}`
  return [
    create(config, CONFIG.replace('*.spec.ts', `*.${kind}.ts`)),
    create(`specs/first.${kind}.ts`, SPEC),
    ...ignoreOutput(),
    '',
    `Run it with \`${run}\`.`,
    ...(hasUnitTests ? ['Name further specs specs/NAME.e2e.ts, which keeps them out of your unit tests.'] : []),
    ...(readdirSync('.').some((name) => name.startsWith('playwright.config.'))
      ? ['To move the Playwright suite here, run `npx ridealong migrate`.']
      : []),
  ].join('\n')
}
