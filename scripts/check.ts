/** Lints everything, checks its format, type-checks the source of each runtime, and checks the API reference. */
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'

function configsIn(folder: string): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  return files.filter((file) => basename(file) === 'tsconfig.json').map((file) => join(folder, file))
}

// The specs have a config too, for editors and the linter: tests are not type-checked.
const configs = ['tsconfig.json', ...['extension', 'reporter', 'fixtures-sites'].flatMap(configsIn)]

const checks: string[][] = [
  ['oxlint', '--type-aware'],
  ['oxfmt', '--check'],
  ...configs.map((c) => ['tsc', '-p', c]),
  ['tsx', 'scripts/reference/index.ts', '--check'],
]

for (const [command = '', ...args] of checks) {
  const { status } = spawnSync(command, args, { stdio: 'inherit', shell: process.platform === 'win32' })
  if (status === 0) continue
  console.error(`Failed: ${[command, ...args].join(' ')}`)
  process.exitCode = 1
}
