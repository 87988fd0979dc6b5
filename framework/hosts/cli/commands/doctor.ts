import { createRequire } from 'node:module'
import { join } from 'node:path'
import { extensionVersion } from '../../../core/files/package-files.ts'
import type { RidealongOptions } from '../../../core/options/options.ts'
import type { HubClient } from '../../../driver/hub/client.ts'
import { connectDaemon } from '../../../driver/hub/connect-daemon.ts'
import { isSetUp, pairedExtensionFolder } from '../../../driver/hub/home.ts'
import { findXvfb, hasDisplay } from '../../../driver/launch/display.ts'
import { findBrowser } from '../../../driver/launch/find.ts'
import { chooseMode } from '../../../driver/launch/mode.ts'
import { Lease } from '../../../driver/tab/lease.ts'
import { checkNativeApps } from '../../../fixtures/mac/bridge-checks.ts'
import { hasCode, messageOf } from '../../../shared/errors.ts'
import type { Run } from '../command-line/command.ts'
import { projectOptions, projectRoot } from '../live/project.ts'

export interface Finding {
  /** A `note` limits what can be done; a `problem` stops runs. */
  level: 'ok' | 'note' | 'problem'
  /** The first line says what was found, and further ones the remedy. */
  text: string
}

const finding = (level: Finding['level'], ...lines: string[]): Finding => ({ level, text: lines.join('\n  ') })

function checkVitest(): Finding {
  let version: string
  try {
    ;({ version } = createRequire(join(process.cwd(), 'package.json'))('vitest/package.json') as { version: string })
  } catch {
    return finding(
      'note',
      'Vitest is not installed in this folder',
      'Run `npm install --save-dev vitest` in your project.',
    )
  }
  const atLeast = (have: string, need: string): boolean => have.localeCompare(need, 'en', { numeric: true }) >= 0
  if (!atLeast(version, '4.1.4')) return finding('problem', `Vitest ${version} is too old`, 'Install 4.1.4 or later.')
  if (atLeast(version, '5') && !atLeast(process.versions.node, '22.12')) {
    return finding(
      'problem',
      `Vitest ${version} does not run on Node ${process.versions.node}`,
      'Use Node 22 or later, or Vitest 4.1.',
    )
  }
  return finding('ok', `Vitest ${version} on Node ${process.versions.node}`)
}

async function checkLaunch(needed: boolean, { executablePath, headless }: RidealongOptions): Promise<Finding> {
  try {
    const screen = !headless && hasDisplay() ? 'on this display' : !headless && findXvfb() ? 'under Xvfb' : 'headless'
    return finding('ok', `Launch would start ${await findBrowser(executablePath)}, ${screen}`)
  } catch (error) {
    return finding(needed ? 'problem' : 'note', `Launch: ${messageOf(error)}`)
  }
}

/** A policy that forbids the debugger shows only when it is tried. */
async function checkDebugger(lease: Lease, profile: string): Promise<Finding> {
  const viewport = { width: 400, height: 300 }
  const { tab } = await lease.send('tab.open', { viewport, settings: {}, allowDebugger: true })
  try {
    await lease.send('cdp.open', { tab, session: 'doctor' })
    return finding('ok', `Tests may use the debugger in "${profile}"`)
  } catch (error) {
    const [, ...cause] = messageOf(error).split(/\n\s*/)
    const lost = 'routes, emulation and pictures of a covered window need it'
    return finding('note', `Tests cannot use the debugger in "${profile}": ${lost}`, ...cause)
  } finally {
    await lease.send('tab.close', { tab })
  }
}

async function checkProfile(hub: HubClient, profile: string, allowDebugger: boolean): Promise<Finding[]> {
  const lease = await Lease.acquire(hub, { profile })
  const { userScripts, stopped, tidy } = await lease.send('profile.status', {})
  const name = `Profile "${profile}" (${lease.browser.product})`
  if (stopped) return [finding('problem', `${name} is stopped`, "Press Resume in the extension's popup.")]
  const connected = userScripts
    ? finding('ok', `${name} is connected`)
    : finding(
        'note',
        `${name} is connected, but cannot evaluate code on sites with a strict security policy`,
        'Turn on "Allow User Scripts" in the extension\'s details, at chrome://extensions.',
      )
  const traces = tidy
    ? finding('ok', `Tests leave nothing in the history or the autofill of "${profile}"`)
    : finding(
        'note',
        `Tests leave their pages in the history of "${profile}", and what they type in its autofill`,
        'Press "Keep them out" in the extension\'s popup, which asks for two optional permissions.',
      )
  return [connected, traces, ...(allowDebugger ? [await checkDebugger(lease, profile)] : [])]
}

async function checkAttach(needed: boolean, { allowDebugger = true }: RidealongOptions): Promise<Finding[]> {
  const bad = needed ? 'problem' : 'note'
  const failure = (error: unknown): Finding => finding(bad, `Attach: ${messageOf(error)}`)
  if (!isSetUp())
    return [finding(bad, 'Attach is not set up', 'Run `ridealong setup` to test in your everyday browser.')]
  const [written, own] = [extensionVersion(pairedExtensionFolder()), extensionVersion()]
  if (written !== own) {
    return [
      finding(
        bad,
        `The extension's folder holds version ${written ?? 'none'}, and this project needs ${own}`,
        'Run `ridealong setup`.',
      ),
    ]
  }
  let hub: HubClient | undefined
  try {
    const daemon = (hub = await connectDaemon())
    // This waits for the browsers to find a daemon that has only just started.
    await daemon.call('hub.acquire', {}).catch((error: unknown) => {
      if (!hasCode(error, 'ProfileNotFound')) throw error
    })
    const { browsers } = await daemon.call('hub.status', {})
    return (
      await Promise.all(browsers.map(({ profile }) => checkProfile(daemon, profile, allowDebugger).catch(failure)))
    ).flat()
  } catch (error) {
    return [failure(error)]
  } finally {
    hub?.close()
  }
}

async function examine({ mac = false }: { mac?: boolean } = {}): Promise<Finding[]> {
  const options = await projectOptions(projectRoot(process.cwd()))
  const mode = chooseMode(options.browser)
  return [
    finding('ok', mode === 'attach' ? 'Runs attach to your everyday browser' : 'Runs launch a throwaway browser'),
    checkVitest(),
    await checkLaunch(mode === 'launch', options),
    ...(await checkAttach(mode === 'attach', options)),
    ...(await checkNativeApps(mac)).map(({ ok, lines }) => finding(ok ? 'ok' : mac ? 'problem' : 'note', ...lines)),
  ]
}

const MARKS = { ok: '✓', note: '!', problem: '✗' }

/** Only its own table, which unlike the findings names no profile and no path. */
async function runSelfTest(run: Run): Promise<string> {
  const { selfTest } = await import('../../../fixtures/mac/self-test.ts')
  if (await selfTest((line) => run.emit(line))) return 'Every operation works.'
  process.exitCode = 1
  return 'Some operations failed. `ridealong doctor --mac` names missing grants. Paste this table into a bug report.'
}

export async function doctor(options: { mac?: boolean; selfTest?: boolean }, run: Run): Promise<string> {
  if (options.selfTest) return runSelfTest(run)
  const findings = await examine(options)
  if (findings.some(({ level }) => level === 'problem')) process.exitCode = 1
  return findings.map(({ level, text }) => `${MARKS[level]} ${text}`).join('\n')
}
