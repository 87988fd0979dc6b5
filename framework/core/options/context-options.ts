/** Playwright's options for a context. One that was ignored would have a test pass without what it asked for. */
import { RidealongError } from '../../shared/errors.ts'
import { didYouMean } from '../../shared/tree/similarity.ts'
import { lacking } from './refusal.ts'

/** What to do instead, and the values that ask for no more than Ridealong does anyway. */
const OPTIONS = new Map<string, [alternative: string, ...given: unknown[]]>(
  Object.entries<[string, ...unknown[]]>({
    browserName: ['Only Chromium-based browsers can run the extension.', 'chromium'],
    channel: ["Set the plugin's `executablePath`."],
    clientCertificates: ['Attach to a browser that has the certificate.'],
    connectOptions: ["That reaches Playwright's own server. Attach to a browser, or launch one."],
    defaultBrowserType: ['Only Chromium-based browsers can run the extension.', 'chromium'],
    headless: ['Set it in the plugin, for the whole run.'],
    launchOptions: ["Set the plugin's `launchArgs`, `executablePath` and `slowMo`."],
    logger: ["That is Playwright's own log. The report lists each step."],
    recordHar: ['Set it in `contextOptions` or in browser.newContext().'],
    recordVideo: ['Set it in `contextOptions` or in browser.newContext(), or set `video`.'],
    reuseContext: ['Open a page in `beforeAll`, and use it in the tests of a serial suite.', false],
    screen: ['Set it in the plugin or in browser.newContext().'],
    screenshot: ['Set it in the plugin, for the whole run.', 'only-on-failure'],
    strictSelectors: ['Set it in `contextOptions` or in browser.newContext().', false],
    video: ['Set it in the plugin or in test.use(). A context takes `recordVideo`.', 'off'],
  }),
)

/** What to do instead of the option, if it is one of Playwright's. */
export function insteadOf(name: string): string | undefined {
  return OPTIONS.get(name)?.[0]
}

/** Refuses each option that is not `known`, unless it is Playwright's and asks for what holds anyway. */
export function assertContextOptions(options: object, known: string[], method: string): void {
  for (const [name, value] of Object.entries(options)) {
    if (known.includes(name) || value === undefined) continue
    const [alternative, ...given] = OPTIONS.get(name) ?? []
    if (alternative === undefined) {
      const all = `It takes ${known.join(', ')}.`
      throw new RidealongError('InvalidOption', `${method} has no option \`${name}\``, didYouMean(name, known), all)
    }
    if (![value].flat().every((item) => given.includes(item))) throw lacking(`option \`${name}\``, alternative)
  }
}
