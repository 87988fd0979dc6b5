/** The fixtures that only Ridealong asks for. */
import { Browser } from '../../fixtures/page/browser.ts'
import { workerSession } from './test-session.ts'

type Use = (value?: unknown) => Promise<void>

export const INNER_FIXTURES: Record<string, unknown> = {
  // A test that asks for nothing may still use a page from `beforeAll`, or attach a file. No browser starts for this.
  ridealongSession: [({ browser: _browser }: { browser: Browser }, use: Use) => use(), { auto: true }],

  workerBrowser: [
    async ({}, use: Use) => {
      const session = workerSession()
      await use(new Browser(session))
      await session.scope.end()
    },
    { scope: 'worker' },
  ],
}
