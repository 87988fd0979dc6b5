import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Attempt, Report, TestSummary } from '../../reporter/model/model.ts'
import { writeReport } from '../../reporter/write.ts'

/** A test that never ran, for reports of a size or a content that no quick run gives. */
export function madeUpTest(
  id: number,
  summary: Partial<TestSummary>,
  attempt: Partial<Attempt> = {},
): Report['tests'][0] {
  const place = { file: `area-${id % 40}.spec.ts`, line: 1 }
  const empty = { start: 0, duration: 300, errors: [], steps: [], requests: [], logs: [], sights: [], notes: [] }
  return {
    summary: {
      id: id.toString(16),
      project: '',
      place,
      titles: [`test ${id}`],
      outcome: 'passed',
      duration: 300,
      ...summary,
    },
    detail: { attempts: [{ ...empty, ...attempt }], sources: {}, notes: [] },
  }
}

/** Gives the URL of its page. */
export function writeMadeUpReport(folder: string, tests: Report['tests']) {
  const run = { start: 0, duration: 1000, browsers: [], interrupted: false }
  writeReport(join(folder, 'report'), { ...run, tests, assets: new Map() })
  return pathToFileURL(join(folder, 'report/index.html')).href
}
