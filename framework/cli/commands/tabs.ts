import { chooseTab, describeTabs, type TabInfo } from '../../live/choose-tab.ts'
import { resolveUrl } from '../../page/urls.ts'
import { report, type LiveRun, type Output } from '../command.ts'

function renderTabs(tabs: TabInfo[]): string {
  const lines = tabs.map(({ index, current, title, url }) => `${current ? '*' : ' '} ${index}  ${url}  ${title}`)
  return lines.join('\n') || 'No tab is open.'
}

export async function listTabs(_input: object, { session }: LiveRun): Promise<Output> {
  return report(await describeTabs(session), renderTabs)
}

export async function newTab({ url }: { url?: string }, run: LiveRun): Promise<Output> {
  const whole = url && resolveUrl(url, URL.canParse(url) ? undefined : await run.session.baseURL())
  const page = await run.session.newPage()
  if (whole) await page.goto(whole)
  return listTabs({}, run)
}

export async function switchTab({ tab }: { tab: string }, run: LiveRun): Promise<Output> {
  run.session.switchTo((await chooseTab(run.session, tab)).page)
  return listTabs({}, run)
}

export async function closeTab({ tab }: { tab?: string }, run: LiveRun): Promise<Output> {
  await (await chooseTab(run.session, tab)).page.close()
  return listTabs({}, run)
}
