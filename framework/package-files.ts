import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** This file is one folder below the root both as source, in `framework/`, and when bundled, in `dist/`. */
export const PACKAGE_ROOT: string = dirname(dirname(fileURLToPath(import.meta.url)))

export function builtFile(name: string): string {
  return join(PACKAGE_ROOT, 'dist', name)
}

/** The package's version and a hash of the extension's code: a run and an extension work together if they agree. */
export function extensionVersion(folder: string = builtFile('extension')): string | undefined {
  const file = join(folder, 'manifest.json')
  if (!existsSync(file)) return undefined
  return /"version_name":\s*"([^"]*)"/.exec(readFileSync(file, 'utf8'))?.[1]
}
