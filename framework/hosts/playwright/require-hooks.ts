/** A CommonJS file's `require` is Node's own, and passes Vite by. These hooks give it the same rules as an import. */
import { readFileSync } from 'node:fs'
import Module from 'node:module'
import { transformSync } from 'esbuild'
import { builtFile } from '../../core/files/package-files.ts'
import { compileOptions, isInPackage, TEST_PACKAGES, type Resolver } from './sources.ts'

interface Loading {
  filename: string | null
  _compile(code: string, file: string): void
}

// Node 20 has no public hook for `require`. It keeps these two for the many tools that use them.
const loader = Module as unknown as {
  _resolveFilename(specifier: string, parent: Loading | undefined, ...rest: unknown[]): string
  _extensions: Record<string, (module: Loading, file: string) => void>
}

let resolveSource: Resolver | undefined

/** A later call only changes the resolver. */
export function hookRequire(resolver: Resolver): void {
  const isHooked = resolveSource !== undefined
  resolveSource = resolver
  if (isHooked) return
  const { _resolveFilename: usualPath } = loader
  loader._resolveFilename = function (specifier, parent, ...rest) {
    if (TEST_PACKAGES.includes(specifier)) return builtFile('index.js')
    const from = parent?.filename
    const own = from && !isInPackage(from) && !Module.isBuiltin(specifier) ? resolveSource!(specifier, from) : undefined
    return usualPath.call(this, own ?? specifier, parent, ...rest)
  }

  const usualLoad = loader._extensions['.js']!
  const load = (module: Loading, file: string): void => {
    const source = readFileSync(file, 'utf8')
    const isOurs = isInPackage(file) || file.startsWith(builtFile(''))
    if (/\.[cm]?js$/.test(file) && (isOurs || !/^(?:import|export)\b/m.test(source))) return usualLoad(module, file)
    module._compile(transformSync(source, { ...compileOptions(file), format: 'cjs', sourcemap: 'inline' }).code, file)
  }
  for (const ending of ['.js', '.ts', '.tsx', '.cts', '.mts']) loader._extensions[ending] = load
}
