/** `chromium.launch()`, for code that has no `browser` fixture, such as a global setup that signs in. */
import { checkOptionNames } from '../../core/options/arguments.ts'
import type { RidealongOptions } from '../../core/options/options.ts'
import type { BrowserLaunchOptions } from '../../core/options/playwright-config.ts'
import { lacking } from '../../core/options/refusal.ts'
import { HubClient } from '../../driver/hub/client.ts'
import { startLaunchHub } from '../../driver/launch/launch-hub.ts'
import { createSession } from '../../fixtures/create-session.ts'
import { Browser } from '../../fixtures/page/browser.ts'
import { share } from '../vitest/shared-sessions.ts'
import { runSettings } from '../vitest/test-session.ts'
import { IN_WORKER } from '../vitest/test-state.ts'

/** A kind of browser. */
export interface BrowserType {
  /** Such as `chromium`. */
  name(): string
  /**
   * Starts a throwaway browser, by default with no window. Close it when you are done.
   *
   * @example
   * const browser = await chromium.launch()
   * const page = await browser.newPage()
   */
  launch(options?: BrowserLaunchOptions): Promise<Browser>
}

/** As Playwright gives a step outside of a test. */
const TIMEOUT = 30_000

async function launch(options: BrowserLaunchOptions = {}): Promise<Browser> {
  checkOptionNames('chromium.launch()', options, ['args', 'channel', 'executablePath', 'headless', 'slowMo'])
  if (options.channel && !options.channel.startsWith('chrom'))
    throw lacking('option `channel`', 'Give `executablePath`.')
  const usual: RidealongOptions = IN_WORKER ? runSettings().options : { timeout: TIMEOUT }
  const { executablePath = usual.executablePath, headless = usual.headless ?? true, args = usual.launchArgs } = options
  const hub = await startLaunchHub({ executablePath, headless, args })
  const client = await HubClient.connect(hub.pairing)
  const slow = options.slowMo ? { slowMo: options.slowMo } : {}
  const session = createSession({ ...usual, ...slow }, { connect: () => Promise.resolve(client) })
  session.scope.defer(async () => {
    client.close()
    await hub.close()
  })
  if (IN_WORKER) share(session, 'worker')
  return Object.defineProperty(new Browser(session), 'close', { value: () => session.scope.end() })
}

function browserType(name: string, start?: BrowserType['launch']): BrowserType {
  const refuse = (method: string, alternative: string) => (): Promise<never> =>
    Promise.reject(lacking(`${name}.${method}`, alternative))
  const attach =
    'To use a profile or a browser that is running, pair it with `ridealong setup` and take the `page` fixture.'
  const others = ['connect', 'connectOverCDP', 'launchPersistentContext', 'launchServer']
  return {
    ...Object.fromEntries(others.map((method) => [method, refuse(method, attach)])),
    name: () => name,
    launch: start ?? refuse('launch', 'Only Chromium-based browsers can run the extension.'),
  }
}

/** Launches a browser where there is no `browser` fixture, as in a global setup. */
export const chromium: BrowserType = browserType('chromium', launch)
/** It is here so that a file that imports it loads. It cannot be launched. */
export const firefox: BrowserType = browserType('firefox')
/** It is here so that a file that imports it loads. It cannot be launched. */
export const webkit: BrowserType = browserType('webkit')
