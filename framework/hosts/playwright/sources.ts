/** Finding and compiling a suite's source files by the rules that it was written for, which are not Vite's or Node's. */
import { statSync } from 'node:fs'
import { dirname, extname, isAbsolute, join, resolve } from 'node:path'
import type { TransformOptions } from 'esbuild'
import { createPathsMatcher, getTsconfig, parseTsconfig } from 'get-tsconfig'

/** The names under which Playwright gives `test` and `expect`. */
export const TEST_PACKAGES: string[] = ['@playwright/test', 'playwright/test']
export const SOURCE_FILE: RegExp = /\.[cm]?[jt]sx?$/

const ENDINGS = ['.js', '.ts', '.jsx', '.tsx', '.cjs', '.mjs', '.cts', '.mts']

export function isInPackage(file: string): boolean {
  return /[\\/]node_modules[\\/]/.test(file)
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** The file that `path` means: itself, with an ending, the TypeScript behind a `.js`, or a folder's index. */
export function findSource(path: string): string | undefined {
  const typed = path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2')
  const stems = [path, join(path, 'index')]
  return [path, typed, `${typed}x`, ...stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending))].find(isFile)
}

type PathsMatcher = ReturnType<typeof createPathsMatcher>

function readPaths(folder: string, tsconfig: string | undefined): PathsMatcher {
  try {
    const found = tsconfig
      ? { path: tsconfig, config: parseTsconfig(tsconfig) }
      : (getTsconfig(folder) ?? getTsconfig(folder, 'jsconfig.json'))
    return found && createPathsMatcher(found)
  } catch {
    // It may extend a file that only the app's build writes. An import that needs its paths then fails by name.
    return null
  }
}

/** Gives the file of a relative import, or of one that `paths` or `baseUrl` maps. A package gives nothing. */
export type Resolver = (specifier: string, importer: string) => string | undefined

/** Without `tsconfig`, each file goes by the nearest one. */
export function createResolver(tsconfig?: string): Resolver {
  const matchers = new Map<string, PathsMatcher>()
  return (specifier, importer) => {
    const folder = dirname(importer)
    if (/^\.\.?(?:\/|$)/.test(specifier) || isAbsolute(specifier)) return findSource(resolve(folder, specifier))
    if (isInPackage(importer) || specifier.includes(':')) return undefined
    if (!matchers.has(folder)) matchers.set(folder, readPaths(folder, tsconfig))
    return matchers.get(folder)?.(specifier).map(findSource).find(Boolean)
  }
}

/** For esbuild, which unlike Vite's own compiler knows the standard decorators that page objects use for steps. */
export function compileOptions(file: string): TransformOptions {
  const ending = extname(file)
  return {
    loader: ending === '.tsx' ? 'tsx' : ending.endsWith('ts') ? 'ts' : 'jsx',
    sourcefile: file,
    target: `node${process.versions.node}`,
    // A field's initializer may then use a constructor's parameter property: `save = this.page.getByRole('button')`.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  }
}
