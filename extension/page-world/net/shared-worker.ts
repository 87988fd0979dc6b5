import type { PageLink } from '../link.ts'
import { wrapClass } from './patch.ts'
import { isBehindWorker, type Tap, workers } from './tap.ts'

/**
 * The browser reports a shared worker's requests with no tab, so the extension has to hear of it before it starts. A
 * service worker's requests look the same, and they are also those of the person's own tabs.
 */
export function hookSharedWorker(tap: Tap, link: PageLink): void {
  if (!('SharedWorker' in globalThis)) return
  let isKnown = false
  function announce(): void {
    link.call('ask', { topic: 'net.sharedWorker', data: !isBehindWorker() })
    if (isBehindWorker()) tap.report({ is: 'unseenWorker' })
  }
  wrapClass('SharedWorker', (create) => {
    if (!isKnown) {
      announce()
      workers?.addEventListener('controllerchange', announce, { once: true })
    }
    isKnown = true
    return create()
  })
}
