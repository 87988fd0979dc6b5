/** A global setup that stops a run whose `dist/` is older than the source, since specs run against `dist/`. */
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'

const SOURCES = ['framework', 'extension', 'reporter']

export function assertFreshBuild(root: string = join(import.meta.dirname, '..')): void {
  const changedAt = (file: string): number => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const builtAt = changedAt('dist/NOTICES.txt')
  const newer = SOURCES.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  ).find((file) => /(?<!\.test|\.test-support)\.(?:tsx?|css|html|json)$/.test(file) && changedAt(file) > builtAt)
  if (newer) throw new Error(`dist/ is older than ${newer}. Run \`npm run build\`, or keep \`npm run watch\` running.`)
}

export default function setUp(project: TestProject): void {
  assertFreshBuild()
  project.onTestsRerun(() => assertFreshBuild())
}
