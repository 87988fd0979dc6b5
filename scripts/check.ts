/** Lints everything, checks its format, and type-checks the source of each runtime. */
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { dirname } from 'node:path'

function hasSource(config: string): boolean {
  return existsSync(config) && readdirSync(dirname(config)).some((name) => /\.tsx?$/.test(name))
}

const configs = execFileSync('git', ['ls-files', '-co', '--exclude-standard', '*tsconfig.json'], { encoding: 'utf8' })
  .split('\n')
  // The specs' config is for editors and the linter: tests are not type-checked.
  .filter((config) => config !== 'specs/tsconfig.json' && hasSource(config))

const checks: string[][] = [['oxlint', '--type-aware'], ['oxfmt', '--check'], ...configs.map((c) => ['tsc', '-p', c])]

for (const [command = '', ...args] of checks) {
  const { status } = spawnSync(command, args, { stdio: 'inherit', shell: process.platform === 'win32' })
  if (status === 0) continue
  console.error(`Failed: ${[command, ...args].join(' ')}`)
  process.exitCode = 1
}
