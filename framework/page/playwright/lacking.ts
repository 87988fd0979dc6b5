/** What Playwright has and we lack. Calling one of these names the alternative, where `undefined` would not. */
import { RidealongError } from '../../protocol/errors.ts'
import { Browser } from '../browser.ts'
import { BrowserContext } from '../context.ts'
import { Locator } from '../locator.ts'
import { Page } from '../page.ts'

const NO_HANDLES = 'Use a locator, and locator.evaluate() to work on its element.'
const NO_DEVTOOLS = 'It needs the DevTools protocol, which a run does not hold.'
export const NO_REQUEST = "Call fetch() in the spec, or inside page.evaluate() to send the page's cookies."

/** Names, separated by spaces, and what to do instead. */
type Alternatives = Record<string, string>

const SHARED: Alternatives = {
  clock: 'Install a fake clock, such as @sinonjs/fake-timers, with page.addInitScript().',
  exposeBinding: 'Use exposeFunction().',
  request: NO_REQUEST,
  routeFromHAR: 'Use net.replayHar().',
  routeWebSocket: 'Use net.stub() with a scripted socket.',
  removeAllListeners: 'Use off() for each listener.',
}

const LACKING: [string, { prototype: object }, Alternatives][] = [
  [
    'page',
    Page,
    {
      ...SHARED,
      'accessibility ariaSnapshot': 'Use page.tree() or expect(page).toMatchTree().',
      'addLocatorHandler removeLocatorHandler':
        'Call page.dismissOverlays(), or close the overlay in a step of its own.',
      'consoleMessages clearConsoleMessages': "Collect them with page.on('console').",
      'coverage pdf requestGC workers': NO_DEVTOOLS,
      emulateMedia:
        'For a launched browser, pass a flag such as --force-dark-mode or --force-prefers-reduced-motion in `launchArgs`.',
      evaluateHandle: NO_HANDLES,
      'pageErrors clearPageErrors': "Collect them with page.on('pageerror').",
      'pickLocator cancelPickLocator': 'Use `ridealong record`, or `ridealong act`, which print locators.',
      requests: 'Use net.log().',
      'tap touchscreen': 'Use click(), or dispatchEvent() for touch events.',
      'video screencast': 'Use the `trace` option, which keeps the page as it was at each step.',
    },
  ],
  [
    'locator',
    Locator,
    {
      'elementHandle elementHandles evaluateHandle': NO_HANDLES,
      highlight: 'Use locator.screenshot(), or the `trace` option, which marks the target of each step.',
      tap: 'Use click(), or dispatchEvent() for touch events.',
    },
  ],
  [
    'context',
    BrowserContext,
    {
      ...SHARED,
      'backgroundPages newCDPSession serviceWorkers': NO_DEVTOOLS,
      browser: 'Ask for the `browser` fixture.',
      'clearPermissions grantPermissions setGeolocation':
        'Replace the API, such as navigator.geolocation, with addInitScript(). The clipboard needs no permission.',
      'setDefaultTimeout setDefaultNavigationTimeout': 'Call it on the page, or set the `timeout` option.',
      setHTTPCredentials: 'Send an Authorization header with net.override().',
      setOffline: "Use net.block('**').",
      setStorageState: 'Use browser.newContext({ storageState }).',
      tracing: 'Use the `trace` option.',
    },
  ],
  [
    'browser',
    Browser,
    {
      'browserType version': 'The terminal names the browser in use, as does `ridealong doctor`.',
      close: 'Close a context or a page. The browser is not closed by a test.',
      contexts: 'Keep what browser.newContext() returns.',
      'newBrowserCDPSession startTracing stopTracing': NO_DEVTOOLS,
    },
  ],
]

/** These are objects in Playwright, so it is reading them that has to fail. */
const PROPERTIES = new Set(['accessibility', 'clock', 'coverage', 'request', 'screencast', 'touchscreen', 'tracing'])

export function lacking(what: string, alternative: string): RidealongError {
  return new RidealongError('Unsupported', `Ridealong does not have Playwright's ${what}`, alternative)
}

for (const [owner, { prototype }, alternatives] of LACKING) {
  for (const [names, alternative] of Object.entries(alternatives)) {
    for (const name of names.split(' ').filter((candidate) => !(candidate in prototype))) {
      const refuse = (): never => {
        throw lacking(`${owner}.${name}`, alternative)
      }
      Object.defineProperty(prototype, name, PROPERTIES.has(name) ? { get: refuse } : { value: refuse })
    }
  }
}
