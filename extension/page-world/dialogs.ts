/** No real dialog ever opens: it would take the focus, and stop our own scripts along with the page's. */
import type { DialogAnswer, DialogRequest } from '../../framework/shared/protocol/commands/dialog.ts'
import { listen } from '../shared/lasting-listeners.ts'
import { wrapMethod } from './input/wrap.ts'
import type { PageFeature } from './link.ts'
import { sandboxClue } from './sandbox.ts'

export const dialogs: PageFeature<boolean> = (first, link) => {
  let on = first
  /** Chrome ignores dialogs from a page that is being left. */
  let leaving = false
  /** The page's `beforeunload` listeners have already run for the navigation that comes next. */
  let consulted = false

  function ask(type: DialogRequest['type'], message: unknown = '', defaultValue: unknown = ''): DialogAnswer | null {
    if (leaving) return null
    const data = { type, message: String(message), defaultValue: String(defaultValue), sandbox: sandboxClue() }
    return (link.call('ask', { topic: 'dialog', data }) ?? null) as DialogAnswer | null
  }

  /** Runs the page's listeners with an event of ours, which cannot raise the real prompt. */
  function objectsToLeaving(): boolean {
    const event = document.createEvent('BeforeUnloadEvent')
    event.initEvent('beforeunload', false, true)
    leaving = true
    dispatchEvent(event)
    leaving = false
    return (event.defaultPrevented || event.returnValue !== '') && navigator.userActivation.hasBeenActive
  }

  const results = {
    alert: () => undefined,
    confirm: (answer) => answer?.accept ?? false,
    prompt: (answer) => (answer?.accept ? (answer.text ?? '') : null),
  } satisfies Record<string, (answer: DialogAnswer | null) => unknown>
  for (const type of ['alert', 'confirm', 'prompt'] as const) {
    wrapMethod(window, type, (native, _self, args) => {
      if (on) return results[type](ask(type, args[0], type === 'prompt' ? args[1] : ''))
      const result = native(...args)
      const [message = ''] = args
      const text = typeof result === 'string' ? result : undefined
      link.emit('dialog.answered', {
        type,
        message: String(message),
        accepted: result !== null && result !== false,
        text,
      })
      return result
    })
  }

  function print(): void {
    for (const type of ['beforeprint', 'afterprint']) dispatchEvent(new Event(type))
  }
  wrapMethod(window, 'print', (native) => (on ? print() : native()))

  listen(window, 'beforeunload', (event) => {
    if (!on || !event.isTrusted) return
    event.stopImmediatePropagation()
    if (!consulted) objectsToLeaving()
    consulted = false
  })
  listen(window, 'pagehide', (event) => (leaving ||= event.isTrusted))
  listen(window, 'pageshow', () => (leaving = false))

  link.handle('objectsToLeaving', () => {
    consulted = true
    return on && objectsToLeaving()
  })
  link.handle('stay', () => (consulted = false))

  // A page cannot wait inside the real `beforeunload`, so the question is put just before it, and a "no" cancels this.
  const intercepted = new WeakSet<Event>()
  function beforeNavigation(event: NavigateEvent): void {
    const stays = event.destination.sameDocument || event.downloadRequest !== null || intercepted.has(event)
    if (!on || stays || !event.cancelable || event.defaultPrevented) return
    consulted = !objectsToLeaving() || ask('beforeunload')?.accept !== false
    if (!consulted) event.preventDefault()
  }
  wrapMethod(NavigateEvent.prototype, 'intercept', (native, event, args) => {
    native(...args)
    intercepted.add(event)
  })
  const { navigation } = window
  const add = navigation.addEventListener.bind(navigation)
  add('navigate', beforeNavigation)
  // It has to be the last listener, to know whether a router has taken the navigation over.
  wrapMethod(Navigation.prototype, 'addEventListener', (native, _self, args) => {
    native(...args)
    navigation.removeEventListener('navigate', beforeNavigation)
    add('navigate', beforeNavigation)
  })

  return { update: (next) => void (on = next) }
}
