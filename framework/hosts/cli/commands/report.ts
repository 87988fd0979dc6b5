import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { REPORT_FOLDER } from '../../../../reporter/folder.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { report, type Output, type Run } from '../command-line/command.ts'

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' }
/** An opener that has not failed by then has become the browser, as `xdg-open` does when none is running. */
const OPENER_MS = 1500

function findUpwards(folder: string): string | undefined {
  const page = join(folder, REPORT_FOLDER, 'index.html')
  if (existsSync(page)) return page
  return dirname(folder) === folder ? undefined : findUpwards(dirname(folder))
}

function findReport(cwd: string, given: string | undefined): string {
  const path = resolve(cwd, given ?? '')
  const page = given === undefined ? findUpwards(cwd) : path.endsWith('.html') ? path : join(path, 'index.html')
  if (page && existsSync(page)) return page
  throw new RidealongError(
    'InvalidArgument',
    `there is no report at ${page ?? join(cwd, REPORT_FOLDER, 'index.html')}`,
    'Run the tests with `npx vitest run`, or name the folder of a report that you downloaded.',
  )
}

async function openInBrowser(page: string): Promise<boolean> {
  const opener = process.env.BROWSER || (OPENERS[process.platform] ?? 'xdg-open')
  const child = spawn(opener, [page], { detached: true, stdio: 'ignore' })
  const [ending] = await Promise.allSettled([once(child, 'exit', { signal: AbortSignal.timeout(OPENER_MS) })])
  child.unref()
  if (ending.status === 'rejected') return (ending.reason as Error).name === 'AbortError'
  // Explorer exits with 1 even when it has opened the file.
  return ending.value[0] === 0 || opener === OPENERS.win32
}

export async function openReport(
  { folder, print }: { folder?: string; print?: boolean },
  { cwd }: Run,
): Promise<Output> {
  const path = findReport(cwd, folder)
  const opened = !print && (await openInBrowser(path))
  return report({ path, opened }, (data) => {
    if (print) return data.path
    return opened ? `Opened ${data.path}` : `No browser could be started. Open this file in one: ${data.path}`
  })
}
