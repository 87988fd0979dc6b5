import type { TabEvents } from '../protocol/events.ts'
import type { Pages } from './context.ts'
import { EVENTS, type Page } from './page.ts'
import type { Tab } from './tab.ts'

/** The narrowest window that Chrome makes. */
const MIN_SIZE = 100

async function open(pages: Pages, opener: Page, tab: Tab, asked: TabEvents['popup']): Promise<Page> {
  if ('tab' in asked) return pages.adopt(asked.tab, { opener })
  const fit = (side: 'width' | 'height'): number =>
    Math.round(Math.min(Math.max(asked[side] ?? Infinity, MIN_SIZE), tab.options.viewport[side]))
  return pages.openPage({
    opener,
    viewport: { width: fit('width'), height: fit('height') },
    // It may have done its work and closed itself by then.
    start: (popup) =>
      popup.send('popup.start', asked).catch((error: unknown) => popup.closed ?? Promise.reject(error as Error)),
  })
}

/** Makes pages of the windows that `page` opens. The context's hooks are in them before their first request. */
export function followPopups(pages: Pages, page: Page, tab: Tab): void {
  tab.on('popup', (asked) => {
    if (pages.closing) return
    open(pages, page, tab, asked).then(
      (popup) => page[EVENTS].emit('popup', popup),
      (error: unknown) => pages.closing || tab.scope.defer(() => Promise.reject(error as Error)),
    )
  })
}
