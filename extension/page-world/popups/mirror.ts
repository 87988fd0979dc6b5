/** A page that writes into a blank stand-in writes into a draft of its own, whose HTML the window then shows. */
import { listen } from '../../shared/lasting-listeners.ts'
import type { PageLink } from '../link.ts'
import { reportStandIn } from './edge.ts'

/** The ways to a draft's nodes, and so to listeners that its HTML does not carry. */
const WAYS_IN = [
  'addEventListener',
  'body',
  'documentElement',
  'forms',
  'getElementById',
  'getElementsByClassName',
  'getElementsByTagName',
  'querySelector',
  'querySelectorAll',
]

export function createDraft(show: (html: string, isLive: boolean) => void): Document {
  const draft = document.implementation.createHTMLDocument()
  const base = Object.assign(document.createElement('base'), { href: document.baseURI }).outerHTML
  let isLive = false
  const send = (): void => show(`<!doctype html>${base}${draft.firstElementChild?.outerHTML ?? ''}`, isLive)
  for (const name of WAYS_IN) {
    Object.defineProperty(draft, name, {
      get(): unknown {
        if (!isLive) queueMicrotask(send)
        isLive = true
        return Reflect.get(Document.prototype, name, draft)
      },
    })
  }
  new MutationObserver(send).observe(draft, { subtree: true, childList: true, attributes: true, characterData: true })
  return draft
}

/** In the window that shows a draft. Its links and inline handlers work; a listener of the opener's would be dead. */
export function watchMirror(link: PageLink): void {
  let isLive = false
  link.handle('mirrored', (live: boolean) => (isLive = live))
  for (const type of ['click', 'input', 'keydown'] as const) {
    listen(window, type, ({ target }) => {
      if (!isLive || (target instanceof Element && target.closest(`a[href], [on${type}]`))) return
      reportStandIn(link, 'impossible', `pass a ${type} event to the opener, which has drawn this window's content`)
    })
  }
}
