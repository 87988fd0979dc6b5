import { appendFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { messageOf } from '../framework/shared/errors.ts'
import { collect, type Run } from './collect.ts'
import { REPORT_FOLDER } from './folder.ts'
import { jobSummary } from './model/markdown.ts'
import { describeMissingShards } from './model/wording.ts'
import type { Terminal } from './terminal.ts'
import { writeReport } from './write.ts'

export interface Ending {
  interrupted: boolean
  /** Such as `1/3`. */
  shard: string | undefined
  missingShards: string[]
}

/** The reason, if `write` fails. A full disk must not hide the run's own errors or change its exit code. */
function problemOf(write: () => void): string | undefined {
  try {
    write()
    return undefined
  } catch (error) {
    return messageOf(error)
  }
}

/** Writes the report and the job summary, and gives the lines to print. */
export function publish(run: Run, { interrupted, shard, missingShards }: Ending, terminal: Terminal): string[] {
  const report = { ...collect(run), interrupted, missingShards }
  const folder = join(run.root, REPORT_FOLDER)
  const shown = relative(process.cwd(), folder).replaceAll('\\', '/')
  const problem = problemOf(() => writeReport(folder, report))
  const summaryFile = process.env.GITHUB_STEP_SUMMARY
  const summaryProblem = summaryFile && problemOf(() => appendFileSync(summaryFile, jobSummary(report, shard)))
  return [
    ...terminal.failures(report, problem ? undefined : shown),
    ...terminal.users(report),
    terminal.line(
      'Report',
      problem ? `could not be written: ${problem}` : `${shown}/index.html  (npx ridealong report)`,
    ),
    ...(missingShards.length > 0 ? [terminal.line('Incomplete', describeMissingShards(missingShards))] : []),
    ...(summaryProblem ? [terminal.line('Summary', `could not be written: ${summaryProblem}`)] : []),
    '',
  ]
}
