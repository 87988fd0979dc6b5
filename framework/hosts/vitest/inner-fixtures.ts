/** The fixtures that only Ridealong asks for. */
import { Browser, SESSION } from '../../fixtures/page/browser.ts'
import { clientOf } from './api.ts'
import { workerSession } from './test-session.ts'

type Use = (value?: unknown) => Promise<void>

export const INNER_FIXTURES: Record<string, unknown> = {
  // A test that asks for nothing may still use a page from `beforeAll`, or attach a file. No browser starts for this.
  ridealongSession: [({ browser: _browser }: { browser: Browser }, use: Use) => use(), { auto: true }],

  plainRequest: ({ workerBrowser }: { workerBrowser: Browser }, use: Use) =>
    use(clientOf(workerBrowser[SESSION], undefined, { storageState: undefined })),

  workerBrowser: [
    async ({}, use: Use) => {
      const session = workerSession()
      await use(new Browser(session))
      await session.scope.end()
    },
    { scope: 'worker' },
  ],
}
