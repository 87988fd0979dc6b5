/** The links and forms that would open a tab. */
import type { PopupNavigation } from '../../../framework/shared/protocol/commands/popup.ts'
import { listen } from '../../shared/lasting-listeners.ts'
import { noteClick } from '../blobs.ts'
import { wrapMethod } from '../input/wrap.ts'
import { navigationTo } from './stand-in.ts'

type Open = (destination: PopupNavigation, hasOpener: boolean) => void

export interface Opening {
  /** What to do in place of Chrome about a link or a form with this target, unless it is left to Chrome. */
  decide(target: string, byModifier: boolean): Open | undefined
}

/** A control named "target" or "action" hides the form's own property. */
const attribute = (element: Element, name: string): string | null => Element.prototype.getAttribute.call(element, name)

function targetOf(element: Element): string {
  return attribute(element, 'target') ?? document.querySelector('base[target]')?.getAttribute('target') ?? ''
}

function follow(open: Open, element: Element, target: string, url: string, more?: Partial<PopupNavigation>): void {
  const rel = attribute(element, 'rel')?.toLowerCase().split(/\s+/) ?? []
  const withReferrer = !rel.includes('noreferrer') && attribute(element, 'referrerpolicy') !== 'no-referrer'
  const hasOpener =
    !rel.includes('noopener') && !rel.includes('noreferrer') && (target !== '_blank' || rel.includes('opener'))
  open({ ...navigationTo(url, withReferrer), ...more }, hasOpener)
}

/** Does what `choose` gives in place of the event's default action. It is asked when the page's listeners have run. */
function replaceDefault(event: Event, choose: () => (() => void) | undefined): void {
  const end = event.bubbles ? event.composedPath().at(-1)! : event.composedPath()[0]!
  let decided = false
  function decide(isLast: boolean): void {
    if (decided) return
    decided = true
    end.removeEventListener(event.type, atEnd)
    const act = event.defaultPrevented ? undefined : choose()
    if (!act) return
    event.preventDefault()
    if (isLast) return act()
    // This is the last word that we get, but the page has more listeners to run, and they may still cancel it.
    let cancelled = false
    Object.defineProperty(event, 'defaultPrevented', { get: () => cancelled })
    event.preventDefault = (): void => void (cancelled = true)
    setTimeout(() => cancelled || act())
  }
  function atEnd(seen: Event): void {
    if (seen === event) decide(true)
  }
  end.addEventListener(event.type, atEnd)
  for (const name of ['stopPropagation', 'stopImmediatePropagation']) {
    wrapMethod(event, name, (native) => (decide(false), native()))
  }
  Object.defineProperty(event, 'cancelBubble', {
    configurable: true,
    set(stop: boolean) {
      if (stop) event.stopPropagation()
    },
    get: () => Reflect.get(Event.prototype, 'cancelBubble', event),
  })
}

function wantsTab(event: MouseEvent): boolean {
  return event.button === 1 || event.shiftKey || (navigator.platform.startsWith('Mac') ? event.metaKey : event.ctrlKey)
}

function submit(open: Open, form: HTMLFormElement, target: string, submitter: HTMLElement | null): void {
  const setting = (name: string): string =>
    (submitter && attribute(submitter, `form${name}`)) ?? attribute(form, name) ?? ''
  const url = new URL(setting('action') || location.href, document.baseURI)
  const entries = [...new FormData(form, submitter)].map(([name, value]) =>
    typeof value === 'string' ? { name, value } : { name, value: value.name, file: URL.createObjectURL(value) },
  )
  const isPost = setting('method').toLowerCase() === 'post'
  // An empty query keeps its `?`, which setting `search` would drop.
  const query = new URLSearchParams(entries.map(({ name, value }) => [name, value])).toString()
  const { href } = isPost ? url : new URL(`?${query}${url.hash}`, url)
  const metas = document.querySelectorAll<HTMLMetaElement>('head meta[http-equiv=content-security-policy i]')
  follow(open, form, target, href, {
    post: isPost ? { enctype: setting('enctype'), entries } : undefined,
    formPolicies: [...metas].map(({ content }) => content),
  })
}

export function takeOverTargets(opening: Opening): void {
  const watched = new WeakSet<Event>()
  let lastClick: MouseEvent | undefined

  function onClick(event: Event): void {
    if (!(event instanceof MouseEvent) || event.button > 1 || watched.has(event)) return
    lastClick = event
    const isActive = (node: EventTarget): node is Element =>
      node instanceof Element &&
      node.matches(':any-link, input[type=checkbox], input[type=radio], form button:not([type=button])')
    const link = event.composedPath().find(isActive)
    if (!link?.matches(':any-link') || (link as HTMLElement).isContentEditable) return
    watched.add(event)
    const target = (): string => (wantsTab(event) ? '_blank' : targetOf(link))
    const href = (): string => attribute(link, 'href') ?? attribute(link, 'xlink:href') ?? ''
    const isDownload = (): boolean =>
      link.hasAttribute('download') && [origin, 'null'].includes(URL.parse(href(), document.baseURI)?.origin ?? '')
    replaceDefault(event, () => {
      noteClick(href())
      if (!URL.canParse(href(), document.baseURI) || isDownload()) return undefined
      const open = opening.decide(target(), wantsTab(event))
      return open && (() => follow(open, link, target(), href() || location.href))
    })
  }

  function onSubmit(event: Event): void {
    const form = event.target
    if (!event.isTrusted || !(form instanceof HTMLFormElement) || watched.has(event)) return
    watched.add(event)
    const { submitter } = event as SubmitEvent
    // The click is the cause if it has only just been on the button.
    const modified =
      lastClick &&
      wantsTab(lastClick) &&
      submitter?.contains(lastClick.target as Node) &&
      event.timeStamp - lastClick.timeStamp < 500
    const target = (): string => (modified ? '_blank' : (submitter?.getAttribute('formtarget') ?? targetOf(form)))
    replaceDefault(event, () => {
      const open = attribute(form, 'method') === 'dialog' ? undefined : opening.decide(target(), Boolean(modified))
      return open && (() => submit(open, form, target(), submitter))
    })
  }

  listen(window, 'click', onClick)
  listen(window, 'auxclick', onClick)
  listen(window, 'submit', onSubmit)
  // `submit` does not leave a shadow tree, and a closed one hides the link that was clicked.
  wrapMethod(Element.prototype, 'attachShadow', (native, _host, args) => {
    const root = native(...args) as ShadowRoot
    root.addEventListener('submit', onSubmit, true)
    if (root.mode === 'closed') for (const type of ['click', 'auxclick']) root.addEventListener(type, onClick, true)
    return root
  })
  // Many pages click a link that they never insert.
  for (const name of ['click', 'dispatchEvent']) {
    const inherited = HTMLElement.prototype as unknown as Record<string, (...args: unknown[]) => unknown>
    wrapMethod(HTMLAnchorElement.prototype, name, (_native, link, args) => {
      if (!link.isConnected) link.addEventListener('click', onClick, true)
      return inherited[name]!.apply(link, args)
    })
  }
  wrapMethod(HTMLFormElement.prototype, 'submit', (native, form) => {
    const open = form.isConnected ? opening.decide(targetOf(form), false) : undefined
    return open ? submit(open, form, targetOf(form), null) : native()
  })
}
