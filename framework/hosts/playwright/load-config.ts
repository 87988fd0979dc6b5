/** Runs a `playwright.config.*` before there is a Vite to do so, with Ridealong in Playwright's place. */
import { existsSync, readFileSync } from 'node:fs'
import { createRequire, isBuiltin } from 'node:module'
import { dirname, join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { compileFunction } from 'node:vm'
import { build, transform, type Plugin } from 'esbuild'
import { builtFile } from '../../core/files/package-files.ts'
import type { PlaywrightTestConfig } from '../../core/options/playwright-config.ts'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import { hookRequire } from './require-hooks.ts'
import { compileOptions, createResolver, isInPackage, SOURCE_FILE, TEST_PACKAGES } from './sources.ts'

/** The nearest folder, from `folder` up, that has a package.json. */
export function packageFolder(folder: string): string | undefined {
  if (existsSync(join(folder, 'package.json'))) return folder
  return dirname(folder) === folder ? undefined : packageFolder(dirname(folder))
}

export function isModulePackage(folder: string): boolean {
  const root = packageFolder(folder)
  return root !== undefined && /"type"\s*:\s*"module"/.test(readFileSync(join(root, 'package.json'), 'utf8'))
}

/** Bundles the suite's own files, each of which keeps its own place on disk. Packages stay outside. */
function ownFiles(format: 'esm' | 'cjs'): Plugin {
  const external = (path: string, kind: string): object => ({
    path: format === 'esm' && kind !== 'require-call' ? pathToFileURL(path).href : path,
    external: true,
  })
  return {
    name: 'own-files',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
        if (pluginData || kind === 'entry-point' || isBuiltin(path)) return undefined
        if ([...TEST_PACKAGES, 'ridealong'].includes(path)) return external(builtFile('index.js'), kind)
        const how = format === 'cjs' ? 'require-call' : kind
        const found = await bundler.resolve(path, { kind: how, resolveDir, importer, pluginData: true })
        // What is not installed fails when the config comes to it, which it may never do.
        if (!found.path) return { path, external: true }
        return isInPackage(found.path) || found.path.startsWith(builtFile('')) ? external(found.path, kind) : found
      })
      bundler.onLoad({ filter: SOURCE_FILE }, async ({ path }) => {
        const [file, folder] = [JSON.stringify(path), JSON.stringify(dirname(path))]
        const define = {
          __filename: file,
          __dirname: folder,
          'import.meta.filename': file,
          'import.meta.dirname': folder,
          'import.meta.url': JSON.stringify(pathToFileURL(path).href),
          'require.resolve': '__resolveHere',
        }
        const { code } = await transform(readFileSync(path, 'utf8'), { ...compileOptions(path), define })
        const here = `function __resolveHere(...args) { return __createRequire(${file}).resolve(...args) }`
        return { contents: `${code}\n${here}`, loader: 'js' }
      })
    },
  }
}

async function evaluate(file: string): Promise<unknown> {
  const format = /\.m[jt]s$/.test(file) || (!/\.c[jt]s$/.test(file) && isModulePackage(dirname(file))) ? 'esm' : 'cjs'
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    write: false,
    platform: 'node',
    conditions: [],
    format,
    logLevel: 'silent',
    plugins: [ownFiles(format)],
  })
  const code = outputFiles[0]!.text
  hookRequire(createResolver())
  if (format === 'esm') {
    const head = `import { createRequire as __createRequire } from 'node:module'\nconst require = __createRequire(${JSON.stringify(file)})\n`
    // The comment makes it a new module each time, for watch mode.
    return import(`data:text/javascript;base64,${Buffer.from(`${head}${code}\n// ${Date.now()}`).toString('base64')}`)
  }
  const module = { exports: {} }
  const run = compileFunction(code, ['module', 'exports', 'require', '__createRequire'])
  run(module, module.exports, createRequire(file), createRequire)
  return module.exports
}

/** The config that a module exports, as its default or as itself. */
export async function configIn(exported: unknown): Promise<PlaywrightTestConfig> {
  const config: unknown = await ('default' in Object(exported) ? (exported as { default: unknown }).default : exported)
  if (typeof config === 'object' && config !== null) return config
  throw new Error('It has to export an object, as in `export default defineConfig({ … })`.')
}

export async function loadConfig(file: string): Promise<PlaywrightTestConfig> {
  const name = relative(process.cwd(), file)
  if (!existsSync(file)) {
    const remedy = 'The Vitest config reads it at each run. Restore it, or correct the path in fromPlaywright().'
    throw new RidealongError('InvalidOption', `there is no ${name}`, remedy)
  }
  try {
    return await configIn(await evaluate(file))
  } catch (error) {
    const cause = messageOf(error)
      .replace(/^Failed to resolve module specifier (".*?") from .*/s, 'Cannot find module $1')
      .replace(/data:text\/javascript;base64,[\w+/=]+/g, name)
    const remedy = 'It is run as a program, so install what it imports and set the variables that it needs.'
    throw new RidealongError('InvalidOption', `could not load ${name}`, cause, remedy)
  }
}
