import { TARGET, type Target } from '../../../driver/tab/target.ts'
import { inFrame, inspect } from '../../../features/reading/inspect.ts'
import type { Page } from '../../../fixtures/page/page.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { LiveSession } from './session.ts'

/** A tab that is busy, or that shows an error page, is still listed. */
const TITLE_MS = 500

/** Where a command works: a tab, or a frame in it. */
export interface TargetFrame {
  page: Page
  root: Target
}

export interface TabInfo {
  index: number
  current: boolean
  url: string
  title: string
}

export async function titleOf(page: Page): Promise<string> {
  const reading = { read: 'document', part: 'title' } as const
  const [title] = await Promise.allSettled([
    page[TARGET].send('read the title of', 'element.read', { reading }, { timeout: TITLE_MS }),
  ])
  return title.status === 'fulfilled' ? String(title.value) : ''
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

type Candidate = TargetFrame & { url: string; title: string }

/** The document of `root`, and then those of its frames. */
async function documentsOf(page: Page, root: Target, options?: { timeout?: number }): Promise<Candidate[]> {
  const { url, title, frames } = await inspect(root, 'list the frames of', 'frames', {}, options)
  const inner = await Promise.all(frames.map((key) => inFrame(root, key, (...args) => documentsOf(page, ...args))))
  return [{ page, root, url, title }, ...inner.flatMap((found) => (found instanceof Error ? [] : found))]
}

async function framesOf(pages: Page[]): Promise<Candidate[]> {
  const found = await Promise.allSettled(pages.map((page) => documentsOf(page, page[TARGET], { timeout: TITLE_MS })))
  return found.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value.slice(1) : []))
}

/**
 * Among the session's own tabs: by index, or by part of a URL or title. If no tab fits, among their frames. By
 * default the current tab.
 */
export async function chooseTab(session: LiveSession, wanted: string | undefined): Promise<TargetFrame> {
  const { pages, current } = session
  if (!current) throw new RidealongError('NoSession', 'no tab is open', 'Begin with `ridealong open URL`.')
  const placeOf = (page: Page): TargetFrame => ({ page, root: page[TARGET] })
  const isIndex = /^\d+$/.test(wanted ?? '')
  const direct = wanted === undefined ? current : isIndex && pages[Number(wanted)]
  if (direct) return placeOf(direct)

  const sought = (wanted ?? '').toLowerCase()
  const fitting = (candidates: Candidate[]): Candidate[] => {
    const texts = ({ url, title }: Candidate): string[] => [url.toLowerCase(), title.toLowerCase()]
    const whole = candidates.filter((it) => texts(it).includes(sought))
    return whole.length > 0 ? whole : candidates.filter((it) => texts(it).some((text) => text.includes(sought)))
  }
  const described = await describeTabs(session)
  const tabs = described.map((tab) => ({ ...tab, ...placeOf(pages[tab.index]!) }))
  let matches = isIndex ? [] : fitting(tabs)
  if (!isIndex && matches.length === 0) matches = fitting(await framesOf(pages))
  if (matches.length === 1) return matches[0]!
  throw new RidealongError(
    'TabNotFound',
    `${matches.length === 0 ? 'none' : 'more than one'} of the session's tabs and frames matches "${wanted}"`,
    ...(matches.length === 0 ? tabs : matches).map(
      ({ page, url, title }) => `${pages.indexOf(page)}  ${url}  ${title}`,
    ),
    'Only tabs that the session has opened, or that were lent to it, can be reached.',
  )
}
