import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { hasCode, messageOf, RidealongError } from '../../shared/errors.ts'
import { HubClient } from '../hub/client.ts'
import { downloadFolder, findBrowser } from './find.ts'
import { startLaunchHub } from './launch-hub.ts'

/** Debian itself: on Ubuntu, `chromium` is a snap, which cannot read a profile in /tmp. */
export function canUseApt(): boolean {
  const release = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : ''
  return process.getuid?.() === 0 && /^ID="?debian"?$/m.test(release)
}

export function aptInstall(packages: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  for (const args of [['update'], ['install', '-y', ...packages]]) {
    const { status } = spawnSync('apt-get', ['-qq', ...args], { env, stdio: ['ignore', 'ignore', 'inherit'] })
    if (status !== 0) throw new RidealongError('BrowserNotFound', `\`apt-get ${args.join(' ')}\` failed`)
  }
}

async function download(): Promise<void> {
  const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import('@puppeteer/browsers')
  try {
    const buildId = await resolveBuildId(Browser.CHROME, detectBrowserPlatform()!, 'stable')
    await install({ browser: Browser.CHROME, buildId, cacheDir: downloadFolder(), downloadProgressCallback: 'default' })
  } catch (error) {
    throw new RidealongError(
      'BrowserNotFound',
      `could not download Chrome for Testing: ${messageOf(error)}`,
      'Install Chromium, Brave, Edge or Chrome yourself, or give a path in RIDEALONG_EXECUTABLE.',
    )
  }
}

/** The path of a browser to launch, which is installed first if there is none. */
export async function ensureBrowser(say: (line: string) => void): Promise<string> {
  try {
    return await findBrowser()
  } catch (error) {
    if (!hasCode(error, 'BrowserNotFound') || process.env.RIDEALONG_EXECUTABLE) throw error
  }
  if (canUseApt()) {
    say("No browser found: installing Debian's chromium.")
    aptInstall(['chromium', 'fonts-liberation'])
  } else {
    say(`No browser found: downloading Chrome for Testing to ${downloadFolder()}.`)
    await download()
  }
  return findBrowser()
}

/** Why the browser that a run would launch does not serve, if it does not. */
async function tryLaunch(): Promise<Error | undefined> {
  const hub = await startLaunchHub({ headless: true })
  let client: HubClient | undefined
  try {
    client = await HubClient.connect(hub.pairing)
    await client.call('hub.acquire', {})
    return undefined
  } catch (error) {
    if (!hasCode(error, 'LaunchFailed')) throw error
    return error as Error
  } finally {
    client?.close()
    await hub.close()
  }
}

/** As `ensureBrowser`, but one that is there and will not launch, as under a company's policies, counts as none. */
export async function ensureWorkingBrowser(say: (line: string) => void): Promise<string> {
  const found = await ensureBrowser(say)
  const refusal = await tryLaunch()
  if (!refusal) return found
  // A download would not be chosen over the one, and would be no better than the other.
  if (process.env.RIDEALONG_EXECUTABLE || found.startsWith(downloadFolder())) throw refusal
  say(refusal.message)
  return downloadBrowser(say)
}

/** Gets Chrome for Testing, whatever is installed, and gives the path of the browser to launch from then on. */
export async function downloadBrowser(say: (line: string) => void): Promise<string> {
  say(`Downloading Chrome for Testing to ${downloadFolder()}.`)
  await download()
  return findBrowser()
}
