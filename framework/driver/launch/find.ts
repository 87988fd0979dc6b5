import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { posix, win32 } from 'node:path'
import { RidealongError } from '../../shared/errors.ts'
import { homeFolder } from '../hub/home.ts'

export interface Machine {
  platform: NodeJS.Platform
  env: NodeJS.ProcessEnv
  home: string
}

const MAC_APPS = ['Google Chrome for Testing', 'Chromium', 'Brave Browser', 'Microsoft Edge', 'Google Chrome']
const LINUX_COMMANDS = [
  'chrome-for-testing',
  'chromium',
  'chromium-browser',
  'brave-browser',
  'brave',
  'microsoft-edge',
  'microsoft-edge-stable',
  'google-chrome',
  'google-chrome-stable',
]
const WINDOWS_PROGRAMS = [
  'Google\\Chrome for Testing\\Application\\chrome.exe',
  'Chromium\\Application\\chrome.exe',
  'BraveSoftware\\Brave-Browser\\Application\\brave.exe',
  'Microsoft\\Edge\\Application\\msedge.exe',
  'Google\\Chrome\\Application\\chrome.exe',
]

export function onPath(command: string, env: NodeJS.ProcessEnv = process.env): string[] {
  return (env.PATH ?? '').split(':').flatMap((folder) => (folder ? [posix.join(folder, command)] : []))
}

/** Where a browser may be installed, best first: those made for testing, and branded Chrome last. */
export function installedCandidates({ platform, env, home }: Machine): string[] {
  if (platform === 'darwin') {
    const folders = ['/Applications', posix.join(home, 'Applications')]
    return MAC_APPS.flatMap((app) => folders.map((folder) => `${folder}/${app}.app/Contents/MacOS/${app}`))
  }
  if (platform === 'win32') {
    const folders = [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']].filter((f) => f !== undefined)
    return WINDOWS_PROGRAMS.flatMap((program) => folders.map((folder) => win32.join(folder, program)))
  }
  return LINUX_COMMANDS.flatMap((command) => onPath(command, env))
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

export function downloadFolder(): string {
  return `${homeFolder()}/browsers`
}

async function downloaded(): Promise<string[]> {
  const cacheDir = downloadFolder()
  if (!existsSync(cacheDir) || readdirSync(cacheDir).length === 0) return []
  const { getInstalledBrowsers } = await import('@puppeteer/browsers')
  const browsers = await getInstalledBrowsers({ cacheDir })
  return browsers
    .toSorted((a, b) => b.buildId.localeCompare(a.buildId, 'en', { numeric: true }))
    .map((b) => b.executablePath)
}

/** The browser to launch. `RIDEALONG_EXECUTABLE` wins over the `executablePath` option, and both over a search. */
export async function findBrowser(executablePath?: string): Promise<string> {
  const chosen = process.env.RIDEALONG_EXECUTABLE || executablePath
  if (chosen) {
    if (isProgram(chosen)) return chosen
    throw new RidealongError(
      'BrowserNotFound',
      `${chosen} is not a program`,
      `Correct ${chosen === executablePath ? 'the `executablePath` option' : 'RIDEALONG_EXECUTABLE'}, or remove it to let Ridealong search.`,
    )
  }
  const machine: Machine = { platform: process.platform, env: process.env, home: homedir() }
  const found = [...(await downloaded()), ...installedCandidates(machine)].find(isProgram)
  if (found) return found
  throw new RidealongError(
    'BrowserNotFound',
    'found none of Chrome for Testing, Chromium, Brave, Edge and Chrome',
    'Run `ridealong install-browser`, or give a path in RIDEALONG_EXECUTABLE or the `executablePath` option.',
  )
}
