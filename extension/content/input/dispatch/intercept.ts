/** Keeps from the page the events that Chrome fires as a side effect of how the engine does something. */
import { listen } from '../../../shared/lasting-listeners.ts'

const TYPES = ['input', 'change', 'focus', 'blur', 'focusin', 'focusout', 'DOMFocusIn', 'DOMFocusOut']

let watcher: ((event: Event) => void) | undefined

function onEvent(event: Event): void {
  if (event.isTrusted) watcher?.(event)
}

for (const type of TYPES) listen(window, type as 'input', onEvent)

/** Runs `act` and gives back the trusted events that `hides` picked. The page sees none of those. */
export function hiding(near: Element, hides: (event: Event) => boolean, act: () => void): Event[] {
  const hidden: Event[] = []
  const outer = watcher
  const root = near.getRootNode()
  // `change` does not leave a shadow tree.
  const scope = root instanceof ShadowRoot ? root : window
  scope.addEventListener('change', onEvent, true)
  watcher = (event) => {
    if (!hides(event)) return
    event.stopImmediatePropagation()
    hidden.push(event)
  }
  try {
    act()
  } finally {
    watcher = outer
  }
  return hidden
}
