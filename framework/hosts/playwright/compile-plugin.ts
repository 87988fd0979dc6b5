import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { isAbsolute, join } from 'node:path'
import { transform } from 'esbuild'
import type { Plugin } from 'vitest/config'
import { builtFile } from '../../core/files/package-files.ts'
import { escapeRegex } from '../../shared/escape-regex.ts'
import { compileOptions, TEST_PACKAGES, type Resolver } from './sources.ts'

type Manifest = Partial<Record<'dependencies' | 'devDependencies' | 'peerDependencies', object>>

function readManifest(file: string | undefined): Manifest {
  return file && existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8').replace(/^\ufeff/, '')) as Manifest) : {}
}

/** The packages that the one in `folder` uses, and that build on Playwright's `test` or `expect` themselves. */
export function librariesOnPlaywright(folder: string): string[] {
  const { dependencies, devDependencies } = readManifest(join(folder, 'package.json'))
  const places = createRequire(join(folder, 'package.json')).resolve.paths('a-package') ?? []
  return Object.keys({ ...dependencies, ...devDependencies }).filter((name) => {
    const its = readManifest(places.map((place) => join(place, name, 'package.json')).find(existsSync))
    // Next.js names it for an experiment of its own, which no suite gets by importing `next`.
    return name !== 'next' && '@playwright/test' in { ...its.dependencies, ...its.peerDependencies }
  })
}

/** Has Vite load a suite as Playwright did, and gives Ridealong to whatever still imports Playwright's `test`. */
export function compilePlugin(resolveSource: Resolver, libraries: string[]): Plugin {
  const posix = (path: string): string => path.replaceAll('\\', '/')
  // Vite only sees the imports of a file that it loads. A library's CommonJS is left to the hooks on `require`.
  const isModuleOf = (name: string): RegExp => new RegExp(`/node_modules/${escapeRegex(name)}/(?!.*\\.cjs$)`)
  return {
    name: 'ridealong:compile',
    enforce: 'pre',
    config: () => ({
      esbuild: false,
      oxc: false,
      // The app's own set-up for styles is no business of its tests.
      css: { postcss: {} },
      test: {
        server: {
          deps: { external: [new RegExp(escapeRegex(posix(builtFile('/'))))], inline: libraries.map(isModuleOf) },
        },
      },
    }),
    resolveId(specifier, importer) {
      if (TEST_PACKAGES.includes(specifier)) return posix(builtFile('index.js'))
      const file = importer && isAbsolute(importer) && resolveSource(specifier, importer)
      return file ? posix(realpathSync(file)) : undefined
    },
    async transform(source, id) {
      if (!/\.(?:[cm]?tsx?|jsx)$/.test(id)) return undefined
      const { code, map } = await transform(source, { ...compileOptions(id), sourcemap: true })
      return { code, map }
    },
  }
}
