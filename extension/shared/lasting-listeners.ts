const { addEventListener } = EventTarget.prototype
const registrations: (() => void)[] = []

/** Adds the listeners again. Adding one that is still there changes nothing. */
export function restoreListeners(): void {
  for (const register of registrations) register()
}

/** Listens on the window or the document for good: `document.open()` removes all of their listeners. */
export function listen<K extends keyof (WindowEventMap & DocumentEventMap)>(
  target: Window | Document,
  type: K,
  listener: (event: (WindowEventMap & DocumentEventMap)[K]) => void,
  options: AddEventListenerOptions = { capture: true },
): void {
  if (registrations.length === 0) new MutationObserver(restoreListeners).observe(document, { childList: true })
  const register = (): void => addEventListener.call(target, type, listener as EventListener, options)
  registrations.push(register)
  register()
}
