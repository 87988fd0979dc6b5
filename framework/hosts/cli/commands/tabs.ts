import { report, type LiveRun, type Output } from '../command-line/command.ts'
import { chooseTab, describeTabs, type TabInfo } from '../live/choose-tab.ts'
import { arrive } from './navigation.ts'

export function renderTabs(tabs: TabInfo[]): string {
  const lines = tabs.map(({ index, current, title, url }) =>
    `${current ? '*' : ' '} ${index}  ${url}  ${title}`.trimEnd(),
  )
  return lines.join('\n') || 'No tab is open.'
}

export async function listTabs(_input: object, { session }: LiveRun): Promise<Output> {
  await session.journal.settling
  return report(await describeTabs(session), renderTabs)
}

export async function newTab({ url }: { url?: string }, run: LiveRun): Promise<Output> {
  await (url === undefined ? run.session.newPage() : arrive({ url, new: true }, run))
  return listTabs({}, run)
}

export async function switchTab({ tab }: { tab: string }, run: LiveRun): Promise<Output> {
  await run.session.journal.settling
  run.session.switchTo((await chooseTab(run.session, tab)).page)
  return listTabs({}, run)
}

export async function closeTab({ tab }: { tab?: string }, run: LiveRun): Promise<Output> {
  const { journal } = run.session
  await journal.settling
  const { page } = await chooseTab(run.session, tab)
  journal.begin('close the tab')
  await page.close()
  if (journal.knows(page)) journal.keep([{ action: { do: 'close' } }], page)
  return listTabs({}, run)
}
