import { existsSync, mkdirSync, readdirSync, readFileSync, appendFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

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

function ignoreOutput(): string[] {
  const ignored = existsSync('.gitignore') ? readFileSync('.gitignore', 'utf8') : ''
  if (/^\/?\.ridealong\/?\r?$/m.test(ignored)) return []
  appendFileSync('.gitignore', `${ignored === '' || ignored.endsWith('\n') ? '' : '\n'}.ridealong/\n`)
  return ['Added .ridealong/ to .gitignore.']
}

/** Writes a config and a first spec. It overwrites nothing, and stays out of the way of a config that is there. */
export function init(): string {
  const existing = readdirSync('.').find((name) => /^vite(?:st)?\.config\.[cm]?[jt]s$/.test(name))
  const isOurs = existing !== undefined && readFileSync(existing, 'utf8').includes('ridealong/config')
  const isModule = existsSync('package.json') && /"type"\s*:\s*"module"/.test(readFileSync('package.json', 'utf8'))
  const config = isOurs ? existing : `${existing ? 'ridealong' : 'vitest'}.config.${isModule ? 'ts' : 'mts'}`
  // The project's own config would collect a `.spec.ts` too, and run it without the plugin.
  const kind = existing && !isOurs ? 'e2e' : 'spec'
  const run = `npx vitest run${existing && !isOurs ? ` --config ${config}` : ''}`
  return [
    create(config, CONFIG.replace('*.spec.ts', `*.${kind}.ts`)),
    create(`specs/first.${kind}.ts`, SPEC),
    ...ignoreOutput(),
    '',
    `Run it with \`${run}\`.`,
  ].join('\n')
}
