import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { run } from '../system/harness/processes.ts'

/** The path of a program from conda-forge, which micromamba installs in a cache. The variable `setting` names another. */
export async function fromCondaForge(name: string, program: string, setting: string) {
  const prefix = join(homedir(), '.cache/ridealong', name.replace('=', '-'))
  const path = process.env[setting] ?? join(prefix, 'bin', program)
  if (existsSync(path)) return path
  console.log(`Installing ${name} with micromamba. To use your own instead, set ${setting} to its path.`)
  const { code, output } = await run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', name])
  if (code !== 0) throw new Error(`Could not install ${name}:\n${output}`)
  return path
}
