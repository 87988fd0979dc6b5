import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { hasCode, messageOf, RidealongError } from '../../shared/errors.ts'
import { downloadFolder, findBrowser } from './find.ts'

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
