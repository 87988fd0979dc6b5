/** Takes over the links and forms that would open a tab, which Chrome would put in front in the user's own window. */
import type { PopupNavigation } from '../../../framework/shared/protocol/commands/popup.ts'
import { listen } from '../../shared/lasting-listeners.ts'
import { wrapMethod } from '../input/wrap.ts'
import { navigationTo } from './stand-in.ts'

export interface Opening {
  /** Whether this target is, or would be, another window that is ours to open. */
  takes(target: string): boolean
  open(destination: PopupNavigation, target: string, hasOpener: boolean): void
}

/** A control named "target" or "action" hides the form's own property. */
const attribute = (element: Element, name: string): string | null => Element.prototype.getAttribute.call(element, name)

function targetOf(element: Element): string {
  return attribute(element, 'target') ?? document.querySelector('base[target]')?.getAttribute('target') ?? ''
}

function follow(opening: Opening, element: Element, target: string, url: string, post?: PopupNavigation['post']): void {
  const rel = attribute(element, 'rel')?.toLowerCase().split(/\s+/) ?? []
  const withReferrer = !rel.includes('noreferrer') && attribute(element, 'referrerpolicy') !== 'no-referrer'
  const hasOpener =
    !rel.includes('noopener') && !rel.includes('noreferrer') && (target !== '_blank' || rel.includes('opener'))
  opening.open({ ...navigationTo(url, withReferrer), post }, target, hasOpener)
}

/** Does `act` in place of the event's default action, if it still `applies` when the page's listeners have run. */
function replaceDefault(event: Event, applies: () => boolean, act: () => void): void {
  const end = event.bubbles ? event.composedPath().at(-1)! : event.composedPath()[0]!
  let decided = false
  function decide(isLast: boolean): void {
    if (decided) return
    decided = true
    end.removeEventListener(event.type, atEnd)
    if (event.defaultPrevented || !applies()) return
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

function submit(opening: Opening, form: HTMLFormElement, target: string, submitter: HTMLElement | null): void {
  const setting = (name: string): string =>
    (submitter && attribute(submitter, `form${name}`)) ?? attribute(form, name) ?? ''
  const url = new URL(setting('action') || location.href, document.baseURI)
  const entries = [...new FormData(form, submitter)].map(([name, value]) =>
    typeof value === 'string' ? { name, value } : { name, value: value.name, file: URL.createObjectURL(value) },
  )
  const isPost = setting('method').toLowerCase() === 'post'
  if (!isPost) url.search = new URLSearchParams(entries.map(({ name, value }) => [name, value])).toString()
  follow(opening, form, target, url.href, isPost ? { enctype: setting('enctype'), entries } : undefined)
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
    const applies = (): boolean => opening.takes(target()) && URL.canParse(href(), document.baseURI) && !isDownload()
    replaceDefault(event, applies, () => follow(opening, link, target(), href() || location.href))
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
    const applies = (): boolean => opening.takes(target()) && attribute(form, 'method') !== 'dialog'
    replaceDefault(event, applies, () => submit(opening, form, target(), submitter))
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
  wrapMethod(HTMLFormElement.prototype, 'submit', (native, form) =>
    form.isConnected && opening.takes(targetOf(form)) ? submit(opening, form, targetOf(form), null) : native(),
  )
}
