import { connectDaemon } from '../../../driver/hub/connect-daemon.ts'
import { STATE } from '../../../fixtures/page/context.ts'
import { hasCode } from '../../../shared/errors.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
import { describeTabs } from '../live/choose-tab.ts'
import { renderTabs } from './tabs.ts'

export async function status(_input: object, { session }: LiveRun): Promise<Output> {
  const { product, profile, throwaway } = session.current?.context()[STATE].lease.browser ?? {}
  const data = {
    running: true,
    pid: process.pid,
    mode: session.testSession.mode,
    browser: product,
    profile: throwaway ? undefined : profile,
    project: session.root,
    steps: session.journal.entries.length,
    tabs: await describeTabs(session),
  }
  return report(data, (safe) => {
    const where = safe.mode === 'attach' ? 'attached to your browser' : 'with a throwaway browser'
    const which = [safe.browser, safe.profile && `profile "${safe.profile}"`].filter(Boolean).join(', ')
    return `A live session is running ${where}${which && ` (${which})`}. Steps so far: ${safe.steps}.\n${renderTabs(safe.tabs)}`
  })
}

export async function profiles(): Promise<Output> {
  const daemon = await connectDaemon()
  try {
    // This waits for the browsers to find a daemon that has only just started.
    await daemon.call('hub.acquire', {}).catch((error: unknown) => {
      if (!hasCode(error, 'ProfileNotFound')) throw error
    })
    const { browsers } = await daemon.call('hub.status', {})
    return report(
      browsers.map(({ profile, product }) => ({ profile, browser: product })),
      (safe) => safe.map(({ profile, browser }) => `${profile}  ${browser}`).join('\n'),
    )
  } finally {
    daemon.close()
  }
}
