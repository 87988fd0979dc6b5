import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

export const PACKAGE_ROOT: string = dirname(createRequire(import.meta.url).resolve('ridealong/package.json'))

export function builtFile(name: string): string {
  return join(PACKAGE_ROOT, 'dist', name)
}

/** The package's version and a hash of the extension's code: a run and an extension work together if they agree. */
export function extensionVersion(folder: string = builtFile('extension')): string | undefined {
  const file = join(folder, 'manifest.json')
  if (!existsSync(file)) return undefined
  return /"version_name":\s*"([^"]*)"/.exec(readFileSync(file, 'utf8'))?.[1]
}
