/** The browser keeps a hidden page's frame events, and fires them in its first real frame. The page has had ours. */

let fired = new WeakMap<EventTarget, Set<string>>()

function keyOf(event: Event): string {
  const { type, propertyName, animationName, pseudoElement } = event as TransitionEvent & AnimationEvent
  return `${type} ${propertyName ?? animationName}${pseudoElement}`
}

function dropRepeat(event: Event): void {
  if (event.isTrusted && fired.get(event.target!)?.has(keyOf(event))) event.stopImmediatePropagation()
}

export function fireInsteadOfBrowser(target: Element, event: Event): void {
  const root = target.getRootNode()
  ;(root instanceof ShadowRoot ? root : window).addEventListener(event.type, dropRepeat, true)
  fired.set(target, (fired.get(target) ?? new Set<string>()).add(keyOf(event)))
  target.dispatchEvent(event)
}

export function forgetFired(): void {
  fired = new WeakMap()
}
