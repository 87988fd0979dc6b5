import { listen } from '../../shared/lasting-listeners.ts'
import { composedContains, composedParent } from '../dom/shadow-roots.ts'
import { nextFrame } from '../waiting/clock.ts'

/** Longer than the gap between two steps of any animation that a script drives. */
const RECENT_MS = 120
const ENTRANCE_FRAMES = 8
const PAINT_ONLY =
  /^(?:offset|computedOffset|easing|composite|opacity|fill|stroke|filter|visibility|.*[cC]olor|.*Shadow|background.*|outline.*)$/

/** When a script last moved something. What happened before this script came is unknown. */
let lastMotion = document.readyState === 'loading' ? Number.NEGATIVE_INFINITY : performance.now()
const noteMotion = (): void => void (lastMotion = performance.now())

const awaited = new WeakSet<Element>()
const observer = new MutationObserver(noteMotion)
observer.observe(document, { subtree: true, attributeFilter: ['style', 'transform', 'x', 'y', 'cx', 'cy'] })
listen(window, 'scroll', noteMotion, { capture: true, passive: true })

function canMove(animation: Animation, element: Element): boolean {
  const { effect } = animation
  if (animation.playState !== 'running' || !(effect instanceof KeyframeEffect) || !effect.target) return false
  const properties = effect.getKeyframes().flatMap((keyframe) => Object.keys(keyframe))
  const moving = properties.filter((property) => !PAINT_ONLY.test(property))
  if (moving.length === 0) return false
  // A transform moves only what is inside its element; a change of size or place may push anything.
  return (
    composedContains(effect.target, element) || moving.some((p) => !/^(?:transform|translate|rotate|scale)/.test(p))
  )
}

function animationsAround(element: Element): Animation[] {
  const root = element.getRootNode()
  return root instanceof ShadowRoot
    ? [...root.getAnimations(), ...animationsAround(root.host)]
    : document.getAnimations()
}

function placeOf(element: Element): string {
  return JSON.stringify(element.getBoundingClientRect())
}

/** A dialog or a menu is put in place unseen, and its entrance begins some frames later. A person would wait to see it. */
async function entrance(element: Element): Promise<void> {
  const around = composedParent(element)
  const isUnseen = (): boolean =>
    around?.checkVisibility() === true && !around.checkVisibility({ opacityProperty: true })
  if (!isUnseen() || awaited.has(element)) return
  // It may also be one that shows only on hover.
  awaited.add(element)
  for (let frame = 0; frame < ENTRANCE_FRAMES && isUnseen(); frame++) await nextFrame()
}

/** Whether the element stays where it is. Frames are waited for only if something may be moving it. */
export async function isSteady(element: Element): Promise<boolean> {
  await entrance(element)
  if (observer.takeRecords().length > 0) noteMotion()
  const animated = animationsAround(element).some((animation) => canMove(animation, element))
  if (!animated && performance.now() - lastMotion > RECENT_MS) return true
  // An animation that has only just been started is at its first value for one more frame.
  const place = placeOf(element)
  for (let frame = 0; frame < 2; frame++) {
    await nextFrame()
    if (placeOf(element) !== place) return false
  }
  return true
}
