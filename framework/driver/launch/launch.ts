import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { EXTENSION_ID, type Pairing } from '../../shared/protocol/pairing.ts'
import { DevToolsPipe } from './devtools-pipe.ts'
import { SCREEN, type Display } from './display.ts'
import { writeExtension } from './extension-folder.ts'
import { reapAtExit } from './reaper.ts'

export interface LaunchedBrowser {
  pid: number | undefined
  pipe: DevToolsPipe
  extensionFolder: string
  /** Whether it has taken the profile that was made for it. That is known once its pipe answers. */
  usesOwnProfile(): boolean
  /** Resolves when the process has ended, or has said that a policy forbids its pipe, with the last that it printed. */
  ended: Promise<string>
  close(): Promise<void>
}

/** A new profile that asks nothing and calls nobody. */
export const QUIET_FLAGS: string[] = [
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-sync',
  '--disable-quic',
  '--password-store=basic',
  '--use-mock-keychain',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
]

const FLAGS = [
  ...QUIET_FLAGS,
  '--no-startup-window',
  '--remote-debugging-pipe',
  '--enable-unsafe-extension-debugging',
  // The pipe would otherwise turn `navigator.webdriver` on.
  '--disable-blink-features=AutomationControlled',
  // No bar about the flags above, or about the debugger: a bar takes its height from the viewport.
  '--test-type',
  '--silent-debugger-extension-api',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-ipc-flooding-protection',
  '--disable-prompt-on-repost',
  // As under Playwright, going back loads the page anew.
  '--disable-back-forward-cache',
  // A synthetic click is no gesture to Chrome, so the page's hooks do the blocking.
  '--disable-popup-blocking',
  '--disable-breakpad',
  '--disable-client-side-phishing-detection',
  '--disable-field-trial-config',
  '--metrics-recording-only',
  '--disable-component-extensions-with-background-pages',
  '--disable-dev-shm-usage',
  // Edge would start itself anew, and lose the pipe.
  '--edge-skip-compat-layer-relaunch',
  // With MacAppCodeSignClone, a killed Chrome leaves a copy of itself behind.
  // Without RenderDocument, a navigation within a site does not build its frame anew. A routed document has no
  // address, so with LocalNetworkAccessChecks it would have to ask before it reaches a server on this machine.
  '--disable-features=RenderDocument,MacAppCodeSignClone,LocalNetworkAccessChecks,Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,HttpsUpgrades,GlobalMediaControls,LensOverlay,SegmentationPlatformFeature',
  '--disable-search-engine-choice-screen',
  '--enable-unsafe-swiftshader',
  '--force-color-profile=srgb',
]

const PIPE_FORBIDDEN = [
  'The policy RemoteDebuggingAllowed forbids the pipe that Ridealong starts it with (see chrome://policy).',
  'Run `ridealong install-browser` to get Chrome for Testing, which has policies of its own.',
].join('\n')

/** Chrome leaves loopback out by itself. Here only the hub is, so that a site on this machine goes through the proxy too. */
export function proxyFlags({ server, bypass = '' }: { server: string; bypass?: string }, hubPort: number): string[] {
  const domains = bypass.split(',').flatMap((domain) => domain.trim().replace(/^\./, '*.') || [])
  return [
    `--proxy-server=${server.replace(/\/$/, '')}`,
    `--proxy-bypass-list=${['<-loopback>', `127.0.0.1:${hubPort}`, ...domains].join(';')}`,
  ]
}

function writePreferences(profile: string, downloads: string): void {
  const preferences = {
    extensions: { settings: { [EXTENSION_ID]: { user_scripts_enabled: true } } },
    download: { default_directory: downloads, prompt_for_download: false },
    credentials_enable_service: false,
    autofill: { profile_enabled: false, credit_card_enabled: false },
    profile: { password_manager_leak_detection: false, default_content_setting_values: { automatic_downloads: 1 } },
    // Or Chrome would delete a context's session cookies whenever its last page closes.
    session: { restore_on_startup: 1 },
    translate: { enabled: false },
    // Or a link that one test has followed would have another colour in the next.
    history: { saving_disabled: true },
  }
  mkdirSync(join(profile, 'Default'), { recursive: true })
  writeFileSync(join(profile, 'Default', 'Preferences'), JSON.stringify(preferences))
}

/** Starts a browser with a throwaway profile and the extension, paired with `pairing`'s hub. */
export function launchBrowser(program: string, display: Display, pairing: Pairing, args: string[]): LaunchedBrowser {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ridealong-')))
  const extensionFolder = join(folder, 'extension')
  const profile = join(folder, 'profile')
  writeExtension(extensionFolder, pairing)
  writePreferences(profile, join(folder, 'downloads'))

  const flags = [...FLAGS, `--user-data-dir=${profile}`]
  // With no screen there is no graphics card either, and drawing directly is quicker than imitating one.
  if (display.headless || display.env.DISPLAY) flags.push('--disable-gpu')
  // A headless browser says that it has no mouse, and a page would show what it has for phones.
  const mouse = '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4'
  if (display.headless) flags.push('--headless=new', mouse, `--screen-info={${SCREEN.width}x${SCREEN.height}}`)
  const child = spawn(program, [...flags, ...args], {
    detached: process.platform !== 'win32',
    // The browser is ended by a kill, so its own temporary files go where they are removed with the rest.
    env: { ...process.env, ...display.env, TMPDIR: folder },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  })
  const close = reapAtExit({ pid: child.pid, folder })

  let output = ''
  child.stderr?.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-2000)))
  const ended = new Promise<string>((resolve) => {
    child.stderr?.on('data', () => output.includes('remote debugging is disallowed') && resolve(PIPE_FORBIDDEN))
    child.once('error', (error) => resolve(error.message))
    child.once('exit', (code, signal) =>
      setImmediate(() => resolve(`${output}\nIt ended with ${signal ?? `code ${code}`}.`)),
    )
  })
  // Only `Default` is ours. A browser puts its lock beside that before it does anything else.
  const usesOwnProfile = (): boolean => readdirSync(profile).some((name) => name !== 'Default')
  return { pid: child.pid, pipe: new DevToolsPipe(child), extensionFolder, usesOwnProfile, ended, close }
}
