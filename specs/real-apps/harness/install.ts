/** Installs the apps once, in a cache outside the checkout. */
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { run } from '../../system/harness/processes.ts'

const CACHE = join(homedir(), '.cache/ridealong/real-apps')

/** A conda prefix cannot be moved, so each attempt has a folder of its own, and the first to finish gets the link. */
async function installOnce(packages: string[], program: string, argsFor: (folder: string) => string[]) {
  const link = join(CACHE, packages.join('+').replace(/[=@/]/g, '-'))
  if (existsSync(link)) return realpathSync(link)
  console.log(`Installing ${packages.join(', ')} with ${program} in ${CACHE}.`)
  mkdirSync(CACHE, { recursive: true })
  const attempt = mkdtempSync(join(CACHE, 'install-'))
  const folder = join(attempt, 'prefix')
  try {
    const { code, output } = await run(program, [...argsFor(folder), ...packages], { cwd: attempt })
    if (code !== 0) throw new Error(output)
    symlinkSync(folder, link)
  } catch (cause) {
    rmSync(attempt, { recursive: true })
    if (!existsSync(link)) throw new Error(`Could not install ${packages.join(', ')} with ${program}`, { cause })
  }
  return realpathSync(link)
}

/** The folder with the packages' programs. */
export async function condaPrograms(...packages: string[]) {
  const args = (folder: string) => ['create', '-y', '-q', '-p', folder, '-c', 'conda-forge']
  return join(await installOnce(packages, 'micromamba', args), 'bin')
}

/** The `node_modules` folder with the packages. */
export async function npmModules(...packages: string[]) {
  const args = (folder: string) => ['install', '--prefix', folder, '--no-audit', '--no-fund', '--ignore-scripts']
  return join(await installOnce(packages, 'npm', args), 'node_modules')
}
