import type { Page } from '../page/page.ts'
import { TARGET } from '../page/target.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { LiveSession } from './session.ts'

/** A tab that is busy, or that shows an error page, is still listed. */
const TITLE_MS = 500

export interface TabInfo {
  index: number
  current: boolean
  url: string
  title: string
}

export async function titleOf(page: Page): Promise<string> {
  const reading = page[TARGET].read<string>(
    'read the title of',
    { read: 'document', part: 'title' },
    { timeout: TITLE_MS },
  )
  const [title] = await Promise.allSettled([reading])
  return title.status === 'fulfilled' ? title.value : ''
}

export function describeTabs({ pages, current }: LiveSession): Promise<TabInfo[]> {
  return Promise.all(
    pages.map(async (page, index) => ({
      index,
      current: page === current,
      url: page.url(),
      title: await titleOf(page),
    })),
  )
}

/** Among the session's own tabs: by index, or by part of a URL or title. By default the current one. */
export async function chooseTab(session: LiveSession, wanted: string | undefined): Promise<{ page: Page }> {
  const { pages, current } = session
  if (!current) throw new RidealongError('NoSession', 'no tab is open', 'Begin with `ridealong open URL`.')
  if (wanted === undefined) return { page: current }
  const tabs = await describeTabs(session)
  const has = (text: string): boolean => text.toLowerCase().includes(wanted.toLowerCase())
  const matches = tabs.filter((tab) =>
    /^\d+$/.test(wanted) ? tab.index === Number(wanted) : has(tab.url) || has(tab.title),
  )
  if (matches.length === 1) return { page: pages[matches[0]!.index]! }
  throw new RidealongError(
    'TabNotFound',
    `${matches.length === 0 ? 'none' : 'more than one'} of the session's tabs matches "${wanted}"`,
    ...tabs.map(({ index, url, title }) => `${index}  ${url}  ${title}`),
  )
}
