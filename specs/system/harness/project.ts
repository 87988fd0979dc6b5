import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { REPO, start, tempFolder } from './processes.ts'

export const IMPORTS = "import { expect, test } from 'ridealong'\n"

/** A config whose plugin takes `options` and whose `test` section is `test`, both as source text. */
export function configWith(options = '{}', test = '{}') {
  return `import { ridealong } from 'ridealong/config'\nexport default { plugins: [ridealong(${options})], test: ${test} }\n`
}

/** A tiny project outside the checkout, linked to the built package. Without a config of its own it gets a plain one. */
export function createProject(files: Record<string, string>, baseEnv: NodeJS.ProcessEnv = {}) {
  const folder = tempFolder()
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  const all = { 'package.json': '{ "type": "module" }', 'vitest.config.ts': configWith(), ...files }
  for (const [name, content] of Object.entries(all)) write(name, content)
  mkdirSync(join(folder, 'node_modules'))
  symlinkSync(REPO, join(folder, 'node_modules/ridealong'))
  symlinkSync(join(REPO, 'node_modules/vitest'), join(folder, 'node_modules/vitest'))

  const startVitest = (args: string[], env?: NodeJS.ProcessEnv) =>
    start(process.execPath, [join(REPO, 'node_modules/vitest/vitest.mjs'), ...args], {
      cwd: folder,
      env: { ...baseEnv, ...env },
    })

  return {
    folder,
    write,
    read: (name: string) => readFileSync(join(folder, name), 'utf8'),
    startVitest,
    /** `vitest run`, to its end. */
    vitest: (args: string[] = [], env?: NodeJS.ProcessEnv) => startVitest(['run', ...args], env).ended,
  }
}
