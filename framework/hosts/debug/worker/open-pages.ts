import type { RequestRecord } from '../../../../reporter/model/model.ts'
import { TrafficRecorder } from '../../../../reporter/worker/traffic.ts'
import { TARGET } from '../../../driver/tab/target.ts'
import type { TestSession } from '../../../fixtures/page/browser.ts'
import { STATE } from '../../../fixtures/page/context.ts'
import type { Page } from '../../../fixtures/page/page.ts'

export async function raise(page: Page | undefined): Promise<void> {
  await Promise.allSettled([page?.[TARGET].tab.send('tab.present', {})])
}

/** The pages that a worker's tests have open, and their traffic. Each new one is raised. */
export class OpenPages {
  readonly #pages = new Set<Page>()
  readonly #traffic = new Map<TestSession, TrafficRecorder>()

  /** `onLastClosed` is for a last window that the test did not close itself. */
  constructor(private readonly onLastClosed: () => void) {}

  get all(): Page[] {
    return [...this.#pages].filter((page) => !page.isClosed())
  }

  watch(session: TestSession): void {
    const traffic = new TrafficRecorder()
    this.#traffic.set(session, traffic)
    session.scope.defer(() => void this.#traffic.delete(session))
    session.contextHooks.add((context) => {
      context[STATE].settings.keepsFocus = true
      traffic.subscribe(context[STATE].network.log)
      context[STATE].hooks.add((page, tab) => {
        this.#pages.add(page)
        tab.on('closed', ({ reason }) => {
          this.#pages.delete(page)
          const byHand = reason.includes('by hand') || tab.closed?.code === 'BrowserGone'
          if (byHand && this.all.length === 0) this.onLastClosed()
        })
      })
      context.on('page', raise)
    })
  }

  /** Redacted, with times from `start`. */
  requests(start: number): RequestRecord[] {
    return [...this.#traffic.values()]
      .flatMap((traffic) => traffic.toRecords(true, (at) => ({ time: at - start, step: undefined })).requests)
      .sort((a, b) => a.start - b.start)
  }
}
