/** What Playwright has and we lack. Calling one of these names the alternative, where `undefined` would not. */
import { Download } from '../../net/playwright/download.ts'
import { Request, Response } from '../../net/playwright/request.ts'
import { Browser } from '../browser.ts'
import { ConsoleMessage } from '../console.ts'
import { BrowserContext } from '../context.ts'
import { Frame } from '../frame.ts'
import { Locator } from '../locator.ts'
import { Page } from '../page.ts'
import { lacking, NO_REQUEST } from './refusal.ts'

const NO_HANDLES = 'Use a locator, and locator.evaluate() to work on its element.'
const NO_DEVTOOLS = 'It needs the DevTools protocol, which a run does not hold.'
const NO_TOUCH = 'Use click(), or dispatchEvent() for touch events.'
const NO_HIGHLIGHT = 'Use locator.screenshot(), or the `trace` option, which marks the target of each step.'

/** Names, separated by spaces, and what to do instead. */
type Alternatives = Record<string, string>

const SHARED: Alternatives = {
  clock: 'Install a fake clock, such as @sinonjs/fake-timers, with page.addInitScript().',
  exposeBinding: 'Use exposeFunction().',
  request: NO_REQUEST,
  routeFromHAR: 'Use net.replayHar().',
  routeWebSocket: 'Use net.stub() with a scripted socket.',
  prependListener: 'Use on().',
  removeAllListeners: 'Use off() for each listener.',
}

const LACKING: [string, { prototype: object }, Alternatives][] = [
  [
    'page',
    Page,
    {
      ...SHARED,
      'accessibility ariaSnapshot ariaSnapshotJSON': 'Use page.tree() or expect(page).toMatchTree().',
      'addLocatorHandler removeLocatorHandler':
        'Call page.dismissOverlays(), or close the overlay in a step of its own.',
      'consoleMessages clearConsoleMessages': "Collect them with page.on('console').",
      'coverage pdf requestGC webmcp workers': NO_DEVTOOLS,
      emulateMedia:
        'For a launched browser, pass a flag such as --force-dark-mode or --force-prefers-reduced-motion in `launchArgs`.',
      evaluateHandle: NO_HANDLES,
      hideHighlight: NO_HIGHLIGHT,
      'localStorage sessionStorage': 'Use it inside page.evaluate().',
      'pageErrors clearPageErrors': "Collect them with page.on('pageerror').",
      'pickLocator cancelPickLocator': 'Use `ridealong record`, or `ridealong act`, which print locators.',
      requests: 'Use net.log().',
      'tap touchscreen': NO_TOUCH,
      'video screencast': 'Use the `trace` option, which keeps the page as it was at each step.',
    },
  ],
  [
    'locator',
    Locator,
    {
      'elementHandle elementHandles evaluateHandle': NO_HANDLES,
      ariaSnapshotJSON: 'Use ariaSnapshot() or tree().',
      description: 'Use String(locator).',
      'highlight hideHighlight': NO_HIGHLIGHT,
      normalize: 'Use page.recon(), which gives a good locator for each control.',
      tap: NO_TOUCH,
      waitForFunction: 'Use expect.poll(() => locator.evaluate(…)).',
      within: 'Write outer.locator(inner).',
    },
  ],
  [
    'frame',
    Frame,
    {
      evaluateHandle: NO_HANDLES,
      frameElement: 'Use frameLocator() and its owner().',
      tap: NO_TOUCH,
      waitForNavigation: 'Use frame.waitForURL().',
      webmcp: NO_DEVTOOLS,
    },
  ],
  [
    'context',
    BrowserContext,
    {
      ...SHARED,
      'backgroundPages credentials debugger newCDPSession serviceWorkers': NO_DEVTOOLS,
      'addListener removeListener': 'Use on() and off().',
      isClosed: 'Ask its pages.',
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
      isConnected: 'A step fails with BrowserGone if it is not.',
      'bind newBrowserCDPSession startTracing stopTracing unbind': NO_DEVTOOLS,
      'addListener off on once prependListener removeAllListeners removeListener': 'Listen on a context or a page.',
    },
  ],
  [
    'request',
    Request,
    {
      existingResponse: 'Use response().',
      'serviceWorker sizes': NO_DEVTOOLS,
      timing: 'Each entry of net.log() has `start` and `duration`.',
    },
  ],
  [
    'response',
    Response,
    { 'fromServiceWorker httpVersion securityDetails serverAddr': NO_DEVTOOLS, headerValues: 'Use headersArray().' },
  ],
  ['download', Download, { 'cancel delete page': 'A download is held in memory, and is gone when the test ends.' }],
  ['message', ConsoleMessage, { 'timestamp worker': NO_DEVTOOLS }],
]

/** These are objects in Playwright, so it is reading them that has to fail. */
const PROPERTIES = new Set(
  'accessibility clock coverage credentials debugger localStorage request screencast sessionStorage touchscreen tracing webmcp'.split(
    ' ',
  ),
)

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
