/** What has to change around a suite: its package.json, and the CI jobs that call Playwright. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { parseExpression } from '@babel/parser'
import type { Node, ObjectProperty } from '@babel/types'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import { librariesOnPlaywright } from '../playwright/compile-plugin.ts'
import { translateCommands, type ConfigFlag } from './commands.ts'
import { nameOf, TextFile, type Change, type Edit, type Finding } from './source-file.ts'

export interface Outcome {
  changes: Change[]
  todo: Finding[]
  notes: Finding[]
}

function entriesOf(node: Node | undefined): Map<string | undefined, ObjectProperty> {
  const properties = node?.type === 'ObjectExpression' ? (node.properties as ObjectProperty[]) : []
  return new Map(properties.map((property) => [nameOf(property.key), property]))
}

function installedVersion(name: string, folder: string): string | undefined {
  const places = createRequire(join(folder, 'package.json')).resolve.paths(name) ?? []
  const file = places.map((place) => join(place, name, 'package.json')).find(existsSync)
  return file && (JSON.parse(readFileSync(file, 'utf8')) as { version: string }).version
}

function missingPackages(folder: string): string | undefined {
  const vitest = installedVersion('vitest', folder)
  if (vitest && vitest.localeCompare('4.1.4', 'en', { numeric: true }) < 0)
    return `Ridealong needs Vitest 4.1.4 or later, and ${vitest} is installed. Update it, or give the suite a package of its own.`
  const missing = ['ridealong', 'vitest'].filter((name) => !installedVersion(name, folder))
  return missing.length > 0 ? `Add ${missing.join(' and ')} to the development dependencies.` : undefined
}

export function migratePackage(folder: string, configFlag: ConfigFlag): Outcome {
  if (!existsSync(join(folder, 'package.json'))) return { changes: [], todo: [], notes: [] }
  const file = new TextFile(join(folder, 'package.json'))
  const text = file.text.replace(/^\ufeff/, ' ')
  try {
    JSON.parse(text)
  } catch (error) {
    throw new RidealongError('InvalidArgument', `${file.path} is not JSON`, messageOf(error), 'Nothing was changed.')
  }
  const top = entriesOf(parseExpression(text, { errorRecovery: true }))
  const [edits, todo] = [[] as Edit[], [] as Finding[]]
  const missing = missingPackages(folder)
  if (missing) todo.push(file.finding(top.get('devDependencies')?.start, missing))

  for (const [name, { value }] of entriesOf(top.get('scripts')?.value)) {
    if (value.type !== 'StringLiteral') continue
    // After `cd`, a path in the command starts from somewhere else.
    const result = translateCommands(value.value, /(?:^|[\s;&(])cd\s/.test(value.value) ? () => undefined : configFlag)
    if ('problem' in result)
      todo.push(file.finding(value.start, `The script "${name}" still calls Playwright. ${result.problem}`))
    else if (result.line !== value.value)
      edits.push({ start: value.start!, end: value.end!, text: JSON.stringify(result.line) })
  }
  const notes = librariesOnPlaywright(folder).map((name) =>
    file.finding(
      text.indexOf(`"${name}"`),
      `${name} imports Playwright's \`test\`. In a run it gets Ridealong's, but its types stay Playwright's.`,
    ),
  )
  return { changes: file.changedBy(edits), todo, notes }
}

const JOB_FILE = /\.(?:ya?ml|sh|ps1)$|^(?:Makefile|Jenkinsfile|[Jj]ustfile|Dockerfile.*)$/
const JOB_FOLDERS = ['.', '.github/workflows', '.circleci', '.buildkite', 'scripts']

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder))
}

/** They are listed and not changed: which folder a job runs in, and for which suite, is not plain to see. */
export function jobsCallingPlaywright(folder: string, configFlag: ConfigFlag): Finding[] {
  const roots = [...new Set([folder, repositoryOf(folder) ?? folder])]
  const files = roots
    .flatMap((root) => JOB_FOLDERS.map((name) => join(root, name)))
    .filter((place) => statSync(place, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((place) =>
      readdirSync(place, { withFileTypes: true }).flatMap((entry) =>
        entry.isFile() && JOB_FILE.test(entry.name) && !entry.name.includes('lock') ? join(place, entry.name) : [],
      ),
    )
  return files.flatMap((file) =>
    readFileSync(file, 'utf8')
      .split(/\r?\n/)
      .flatMap((given, index) => {
        // A workflow's `${{ matrix.shard }}` is one word to the shell.
        const line = given.replace(/\$\{\{\s*(.*?)\s*\}\}/g, '$${{$1}}').trim()
        const result = translateCommands(line, configFlag)
        if (line.startsWith('#') || ('line' in result && result.line === line)) return []
        return {
          file,
          line: index + 1,
          text: `It calls Playwright. ${'line' in result ? `Write: ${result.line}` : result.problem}`,
        }
      }),
  )
}
