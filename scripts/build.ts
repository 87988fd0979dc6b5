/** Builds `dist/`: the package's entry points and the extension, and with `--types` also the declarations and the tutorial's shop. */
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { build, type BuildOptions } from 'esbuild'
import { buildShop } from './build-shop.ts'
import { exportedNames } from './exported-names.ts'
import { writeNotices } from './licence-notices.ts'
import { patchIvya } from './patch-ivya.ts'

const NODE_ENTRIES = {
  cli: 'framework/hosts/cli/main.ts',
  config: 'framework/config.ts',
  daemon: 'framework/driver/hub/daemon.ts',
  'debug-worker': 'framework/hosts/debug/worker/setup.ts',
  environment: 'framework/hosts/vitest/environment.ts',
  'global-setup': 'framework/hosts/vitest/global-setup.ts',
  index: 'framework/index.ts',
  live: 'framework/hosts/cli/live-process.ts',
  'playwright-runner': 'framework/hosts/playwright/suite-runner.ts',
  'playwright-setup': 'framework/hosts/playwright/suite-setup.ts',
  reaper: 'framework/driver/launch/reaper-process.ts',
  runner: 'framework/hosts/vitest/runner.ts',
  'worker-setup': 'reporter/worker/setup.ts',
}

const EXTENSION_ENTRIES = {
  background: 'extension/background/index.ts',
  'dom-picture': 'extension/content/screenshot/dom-picture.ts',
  driver: 'extension/content/driver.ts',
  popup: 'extension/popup/index.ts',
  reader: 'extension/content/reader/index.ts',
  recorder: 'extension/content/recorder/index.ts',
  start: 'extension/content/start.ts',
}

const PAGE_WORLD_ENTRIES = {
  'page-world': 'extension/page-world/index.ts',
  scene: 'extension/page-world/scene/index.ts',
}

/** Small, and needed by every worker: bundled, they load in a tenth of the time. */
const BUNDLED = ['zod', 'devalue', 'diff', 'fflate', 'yaml']
const TIME = '{ setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, clearImmediate, Date, performance }'
/** A spec may call `vi.useFakeTimers()`. Each chunk keeps the clock and the timers that the first one found. */
const REAL_TIME = `const ${TIME} = (globalThis[Symbol.for('ridealong.time')] ??= ((${TIME}) => (${TIME}))(globalThis));`
const VERSION_MARK = '__BUILD_VERSION__'

const { version, dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  version: string
  dependencies: object
}
const common = { bundle: true, metafile: true, logLevel: 'warning' } satisfies BuildOptions

async function buildNode(): Promise<string[]> {
  const external = [...Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)), 'vitest', 'pdfjs-dist']
  // Not minified: Vitest finds a fixture's needs in its source text.
  const { metafile } = await build({
    ...common,
    entryPoints: NODE_ENTRIES,
    outdir: 'dist',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    splitting: true,
    banner: { js: REAL_TIME },
    // Its build for Node is CommonJS, which cannot be bundled into a module.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
    external,
  })
  return Object.keys(metafile.inputs)
}

async function buildExtension(): Promise<string[]> {
  const options = {
    ...common,
    outdir: 'dist/extension',
    format: 'iife',
    target: 'chrome135',
    minify: !process.argv.includes('--readable'),
    define: { BUILD_VERSION: JSON.stringify(VERSION_MARK) },
    write: false,
  } satisfies BuildOptions
  const builds = await Promise.all([
    build({ ...options, entryPoints: EXTENSION_ENTRIES, plugins: [patchIvya] }),
    build({
      ...options,
      entryPoints: PAGE_WORLD_ENTRIES,
      inject: ['extension/page-world/browser-globals.ts'],
      alias: { util: './extension/page-world/clock/no-util.ts' },
    }),
  ])
  const outputFiles = builds.flatMap((built) => built.outputFiles)
  const manifest = JSON.parse(readFileSync('extension/manifest.json', 'utf8')) as object
  const hash = createHash('sha256').update(JSON.stringify(manifest))
  for (const file of outputFiles) hash.update(file.contents)
  const buildVersion = `${version}+${hash.digest('hex').slice(0, 10)}`

  mkdirSync('dist/extension', { recursive: true })
  for (const file of outputFiles)
    writeFileSync(`dist/extension/${basename(file.path)}`, file.text.replaceAll(VERSION_MARK, buildVersion))
  for (const name of readdirSync('extension/popup').filter((file) => /\.(?:html|png)$/.test(file))) {
    copyFileSync(`extension/popup/${name}`, `dist/extension/${name}`)
  }
  writeFileSync(
    'dist/extension/manifest.json',
    JSON.stringify({ ...manifest, version, version_name: buildVersion }, null, 2),
  )
  return builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))
}

/** The report's page, or the debugger's panel. */
async function buildPage(out: string, script: string, style: string, outdir: string): Promise<string[]> {
  const { metafile } = await build({
    ...common,
    entryPoints: [
      { in: script, out },
      { in: style, out },
    ],
    outdir,
    format: 'iife',
    target: 'es2023',
    minify: true,
  })
  return Object.keys(metafile.inputs)
}

rmSync('dist', { recursive: true, force: true })
const [nodeInputs, extensionInputs, pageInputs, panelInputs] = await Promise.all([
  buildNode(),
  buildExtension(),
  buildPage('page', 'reporter/page/main.tsx', 'reporter/page/styles/index.css', 'dist/report'),
  buildPage('panel', 'reporter/panel/main.tsx', 'reporter/panel/panel.css', 'dist/panel'),
])
writeFileSync('dist/exported-names.json', JSON.stringify(exportedNames(NODE_ENTRIES.index)))
writeNotices('dist/report/NOTICES.txt', pageInputs)
writeNotices('dist/panel/NOTICES.txt', panelInputs)
writeNotices('dist/NOTICES.txt', nodeInputs)
writeNotices('dist/extension/NOTICES.txt', extensionInputs)
if (process.argv.includes('--types')) {
  await buildShop('dist/shop')
  execFileSync('tsc', ['-p', 'tsconfig.types.json'], { stdio: 'inherit', shell: process.platform === 'win32' })
}
