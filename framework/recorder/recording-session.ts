/** One recording from its start to its stop, be it in the `record` command or in a live session. */
import { TARGET } from '../driver/tab/target.ts'
import { borrowPage } from '../fixtures/page/borrow.ts'
import type { ContextState } from '../fixtures/page/context-state.ts'
import type { Page } from '../fixtures/page/page.ts'
import { observeDrawing } from '../fixtures/scene/scene.ts'
import { Monitor } from './monitor.ts'
import { SiteCopy } from './site-copy.ts'
import { mergeSteps } from './steps/merge.ts'
import { isTyping } from './steps/step.ts'
import { RecordingWriter } from './store.ts'

export interface Plan {
  /** The project's folder. */
  root: string
  title?: string
  /** Keep a copy of the site in the recording's folder. */
  copy: boolean
  /** A URL to open, a page that is open, or a tab that the user is to lend. With none, the tabs to come. */
  start: { url: string } | { page: Page | undefined } | { lendTo: string; signal: AbortSignal }
}

export interface RecordingSession {
  monitor: Monitor
  page: Page | undefined
  copy: SiteCopy | undefined
  /** May be called more than once. */
  stop(): Promise<void>
}

async function openFirst(pages: ContextState, { start }: Plan): Promise<Page | undefined> {
  if ('page' in start) return start.page
  if ('lendTo' in start) return borrowPage(pages, start.lendTo, start.signal)
  const page = await pages.context.newPage()
  await page.goto(start.url)
  await page[TARGET].tab.send('tab.present', {})
  return page
}

export async function beginRecording(pages: ContextState, plan: Plan): Promise<RecordingSession> {
  const since = Date.now()
  const { dialogs, popups } = pages.settings
  const copy = plan.copy ? new SiteCopy(pages) : undefined
  // A person answers dialogs and uses popups as the browser makes them, from the first page on.
  await pages.configure({ dialogs: false, popups: false })
  await observeDrawing(pages.context)
  const restore = (): Promise<unknown> => Promise.allSettled([pages.configure({ dialogs, popups })])
  const page = await openFirst(pages, plan).catch((error: unknown) =>
    restore().then(() => Promise.reject(error as Error)),
  )
  const url = 'url' in plan.start ? plan.start.url : page?.url()
  if (!('url' in plan.start) && url?.startsWith('http')) await copy?.loadAgain(url)
  await copy?.noteStorage()

  const monitor = new Monitor(pages, new RecordingWriter(plan.root, { title: plan.title }))
  await monitor.start(page, url, 'url' in plan.start ? since : Date.now())
  let stopping: Promise<void> | undefined
  async function stop(): Promise<void> {
    await monitor.stop()
    const { folder, events } = monitor.recording
    const steps = events.flatMap((event) =>
      event.type === 'action' ? JSON.stringify([event.action, event.query]) : [],
    )
    const typing = mergeSteps(events).steps.filter(isTyping)
    copy?.noteTyping(typing.map(({ began, t }) => [began, t]))
    await copy?.save(folder, monitor.pauses, steps)
    await restore()
  }
  return { monitor, page, copy, stop: () => (stopping ??= stop()) }
}
