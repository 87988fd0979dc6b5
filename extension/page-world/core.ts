import type { LoadState } from '../../framework/shared/protocol/commands/tab.ts'
import { restoreListeners } from '../shared/lasting-listeners.ts'
import { installConsole } from './console.ts'
import { now } from './covered/timers.ts'
import { installEvaluate } from './evaluate.ts'
import { hooksOf } from './hooks-object.ts'
import type { PageFeature, PageLink } from './link.ts'

/** In this world, so that the content's inline scripts run under the page's policy and not under the extension's. */
function setContent(html: string, link: PageLink, until: LoadState = 'load'): Promise<void> {
  document.open()
  restoreListeners()
  link.call('restoreListeners')
  const loaded = new Promise<void>((resolve) => {
    // The last of the load listeners, so that the content's own have run.
    const last = (): void => {
      if (until === 'domcontentloaded') document.addEventListener('DOMContentLoaded', () => resolve(), { once: true })
      if (document.readyState === 'complete') window.addEventListener('load', () => resolve(), { once: true })
    }
    document.addEventListener('readystatechange', last)
  })
  document.write(html)
  document.close()
  return until === 'commit' ? Promise.resolve() : loaded
}

/** What every one of our tabs has. */
export const core: PageFeature<true> = (_settings, link) => {
  hooksOf()!.realTime = { now, sleep: (ms) => new Promise((wake) => setTimeout(wake, ms)) }
  installEvaluate(link)
  installConsole(link)
  link.handle('setContent', (html: string) => setContent(html, link))
  link.handle('setContentUntil', ({ html, until }: { html: string; until: LoadState }) => setContent(html, link, until))
}
