import { join } from 'node:path'
import { expect } from 'vitest'
import { atEnd, ridealong, tempFolder } from './processes.ts'
import { configWith, createProject } from './project.ts'

/** A tiny project, and the command line in it. Its live session is ended with the test file. */
export function liveProject(options = '{}', extraEnv: NodeJS.ProcessEnv = {}) {
  const env = { RIDEALONG_HOME: join(tempFolder(), 'home'), ...extraEnv }
  const project = createProject({ 'vitest.config.ts': configWith(options) }, env)
  const where = { cwd: project.folder, env }
  atEnd(() => ridealong(['stop'], where))

  const cli = (...args: string[]) => ridealong(args, where)
  /** What a command that has to succeed prints. */
  async function ok(...args: string[]) {
    const { code, output, stdout } = await cli(...args)
    expect(code, `ridealong ${args.join(' ')}\n${output}`).toBe(0)
    return stdout.trimEnd()
  }
  return { ...project, where, cli, ok, json: async (...args: string[]) => JSON.parse(await ok(...args, '--json')) }
}

/** The ref on the first line of `output` that has `words`. */
export function refIn(output: string, words: string) {
  const ref = output
    .split('\n')
    .find((line) => line.includes(words))
    ?.match(/\b[en]\d+\b/)?.[0]
  if (!ref) throw new Error(`No ref for ${words} in:\n${output}`)
  return ref
}
