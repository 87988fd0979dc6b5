import { constants } from 'node:fs'
import { access, mkdir, realpath, stat, writeFile } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import { writeWhole } from '../../../core/files/write-whole.ts'
import { messageOf, RidealongError } from '../../../shared/errors.ts'
import { configOption, planMigration, type Migration } from '../../migrate/migration.ts'
import type { Finding } from '../../migrate/source-file.ts'
import { report, type Output, type Run } from '../command-line/command.ts'
import { ignoreOutput } from './init.ts'

const MAX_LISTED = 12

/** Keeps a copy of each file before it changes any. The ending keeps test runners from finding a spec there. */
async function apply({ root, changes }: Migration): Promise<string | undefined> {
  for (const { file, before } of changes) {
    await Promise.all([dirname(file), ...(before ? [file] : [])].map((path) => access(path, constants.W_OK))).catch(
      (error: unknown) => {
        throw new RidealongError('InvalidArgument', `cannot write ${file}`, messageOf(error), 'Nothing was changed.')
      },
    )
  }
  const copies = join(root, '.ridealong/before-migrate', new Date().toISOString().replaceAll(':', '-'))
  for (const { file, before } of changes) {
    if (!before) continue
    const copy = join(copies, `${relative(root, file).replace(/(?<=^|[\\/])\.\.(?=[\\/])/g, '_')}.orig`)
    await mkdir(dirname(copy), { recursive: true })
    await writeFile(copy, before, { mode: (await stat(file)).mode })
  }
  for (const { file, before, after } of changes) {
    if (before) await writeWhole(await realpath(file), after, (await stat(file)).mode)
    else await writeFile(file, after, { flag: 'wx' })
  }
  ignoreOutput(root)
  return changes.some(({ before }) => before) ? copies : undefined
}

function count(number: number, what: string): string {
  return `${number} ${what}${number === 1 ? '' : 's'}`
}

function section(title: string, findings: Finding[]): string[] {
  const lines = findings.map(({ file, line, text }) => `  ${file}:${line}  ${text.replaceAll('\n', '\n  ')}`)
  return lines.length > 0 ? ['', title, ...lines] : []
}

export async function migrate(
  { config = '.', dryRun = false }: { config?: string; dryRun?: boolean },
  { cwd }: Run,
): Promise<Output> {
  const migration = await planMigration(resolve(cwd, config))
  const copies = dryRun ? undefined : await apply(migration)
  const shown = (path: string): string => relative(cwd, path).replaceAll('\\', '/')
  const placed = (findings: Finding[]): Finding[] =>
    findings.map((finding) => ({ ...finding, file: shown(finding.file) }))
  const { changes, configs, specs, unfinished } = migration
  const data = {
    dryRun,
    written: changes.flatMap(({ file, before }) => (before ? [] : shown(file))),
    changed: changes.flatMap(({ file, before }) => (before ? shown(file) : [])),
    copies: copies && shown(copies),
    specs: specs.length,
    unfinished: unfinished.map(shown),
    todo: placed(migration.todo),
    notes: placed(migration.notes),
    configs: configs.map((each) => ({
      playwright: shown(each.file),
      vitest: shown(each.vitestConfig),
      command: `npx vitest run ${configOption(cwd, each)}`.trim(),
    })),
  }
  return report(data, (safe) => {
    const [wrote, changed] = dryRun ? ['Would write', 'Would change'] : ['Wrote', 'Changed']
    const listed = dryRun || safe.changed.length <= MAX_LISTED
    return [
      ...safe.configs.flatMap(({ playwright, vitest }) =>
        safe.written.includes(vitest)
          ? `${wrote} ${vitest}. Keep ${playwright}: each run reads it.`
          : `Kept ${vitest}, which runs ${playwright}.`,
      ),
      safe.changed.length === 0
        ? 'No import or script is left to change.'
        : `${changed} the imports or scripts of ${count(safe.changed.length, 'file')}${listed ? ':' : '.'}`,
      ...(listed ? safe.changed.map((file) => `  ${file}`) : []),
      ...(safe.copies ? [`The files as they were are in ${safe.copies}/.`] : []),
      ...section('What works differently:', safe.notes),
      ...section('Left to do:', safe.todo),
      '',
      ...(safe.specs > 0
        ? [`Spec files with nothing left to do in them: ${safe.specs - safe.unfinished.length} of ${safe.specs}.`]
        : []),
      dryRun
        ? 'This was a dry run: nothing was written.'
        : `Run the suite with ${safe.configs.map(({ command }) => `\`${command}\``).join(' or ')}.`,
    ].join('\n')
  })
}
