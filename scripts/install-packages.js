/** Installs the npm packages if they are missing or stale. Plain JavaScript, since nothing can compile before this. */
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

/** @type {(file: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {})

const installed = packagesIn('node_modules/.package-lock.json')
const wanted = Object.entries(packagesIn('package-lock.json')).filter(([path, entry]) => path && !entry.optional)

if (wanted.some(([path, { version }]) => installed[path]?.version !== version)) {
  console.log('Installing the npm packages.')
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']
  process.exitCode = spawnSync('npm', args, { stdio: 'inherit', shell: process.platform === 'win32' }).status ?? 1
}
