/** Playwright's options for a context. One that was ignored would have a test pass without what it asked for. */
import { RidealongError } from '../../shared/errors.ts'
import { didYouMean } from '../../shared/tree/similarity.ts'
import { lacking } from './refusal.ts'

function flag(example: string): string {
  return `For a launched browser, put ${example} in the plugin's \`launchArgs\`.`
}

/** What to do instead, and the values that ask for no more than Ridealong does anyway. */
const OPTIONS = new Map<string, [alternative: string, ...given: unknown[]]>(
  Object.entries<[string, ...unknown[]]>({
    acceptDownloads: ['Downloads are always kept in memory. Refuse one with net.block().', true],
    actionTimeout: ['Set `timeout`, which is the time for each step.'],
    browserName: ['Only Chromium-based browsers can run the extension.', 'chromium'],
    channel: ["Set the plugin's `executablePath`."],
    clientCertificates: ['Attach to a browser that has the certificate.'],
    defaultBrowserType: ['Only Chromium-based browsers can run the extension.', 'chromium'],
    headless: ['Set it in the plugin, for the whole run.'],
    javaScriptEnabled: ["Read the server's HTML with fetch(), or keep scripts out with net.block().", true],
    launchOptions: ["Set the plugin's `launchArgs`, `executablePath` and `slowMo`."],
    navigationTimeout: ['Call page.setDefaultNavigationTimeout().'],
    proxy: [flag('--proxy-server=…')],
    recordHar: ['Use net.saveHar().'],
    recordVideo: ['Use the `trace` option.'],
    screen: ['Set it in the plugin or in browser.newContext().'],
    screenshot: ['A failure has its picture in the report. For others, call page.screenshot().', 'only-on-failure'],
    video: ['Use the `trace` option.', 'off'],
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
