/** Makes a document fit to be pictured, and puts it back. */
import type { Staging } from '../../../framework/shared/protocol/commands/picture.ts'
import { descendants, OWN_UI } from '../dom/shadow-roots.ts'
import { relay } from '../messaging/link.ts'
import { changes } from './changes.ts'
import { fixFocusRing } from './focus.ts'
import { greyOut, showsSecret } from './secrets.ts'

/** The page's scroll bar keeps its room, so nothing is laid out anew. Its colour is inherited, hence the reset. */
const UNSEEN_SCROLL_BAR =
  ':root { scrollbar-color: transparent transparent !important } :where(body) { scrollbar-color: auto }'
const NO_CARET = '* { caret-color: transparent !important }'

let current: { staging: Staging; treated: WeakSet<Node> } | undefined

export function unstage(): void {
  current = undefined
  changes.undo()
}

export function stage(staging: Staging): void {
  unstage()
  const { signal } = relay.connection
  signal.addEventListener('abort', unstage)
  changes.onUndo(() => signal.removeEventListener('abort', unstage))
  changes.addSheet([document], UNSEEN_SCROLL_BAR)
  current = { staging, treated: new WeakSet() }
  restage()
}

/** Treats what has come since, while the picture waited for its subject or its turn, or because it scrolled. */
export function restage(): void {
  if (!current) return
  const { staging, treated } = current
  const elements = [...descendants(document)]
  const roots = [document, ...elements.flatMap((element) => element.shadowRoot ?? [])]
  const newRoots = roots.filter((root) => !treated.has(root))
  for (const root of newRoots) treated.add(root)
  if (staging.hideCaret) changes.addSheet(newRoots, NO_CARET)
  if (staging.style) changes.addSheet(newRoots, staging.style)

  const secretTexts = new Set(staging.secretTexts)
  for (const element of elements) {
    if (treated.has(element)) continue
    if (element.hasAttribute(OWN_UI)) hideOurs(element)
    else if (staging.maskSecrets && showsSecret(element, secretTexts)) greyOut(element)
    else if (staging.stopAnimations && element instanceof SVGSVGElement) rewindLoops(element)
    else continue
    treated.add(element)
  }
  fixFocusRing()
  if (staging.stopAnimations) stopAnimations(roots)
}

/** Opacity leaves the focus where it is. A popover inside is drawn apart from its ancestors, so it needs its own. */
function hideOurs(element: Element): void {
  changes.force(element, { opacity: '0' })
  const root = chrome.dom.openOrClosedShadowRoot(element as HTMLElement)
  if (root) changes.addSheet([root], ':host, * { opacity: 0 !important; transition: none !important }')
}

/** SMIL is not among `getAnimations()`. */
function rewindLoops(svg: SVGSVGElement): void {
  if (svg.animationsPaused() || !svg.querySelector('[repeatCount=indefinite]')) return
  svg.pauseAnimations()
  svg.setCurrentTime(0)
  changes.onUndo(() => svg.unpauseAnimations())
}

/** An animation that has an end jumps to it, and an endless one rests at its start until the picture is taken. */
function stopAnimations(roots: DocumentOrShadowRoot[]): void {
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    const timed = animation.timeline instanceof DocumentTimeline
    if (!timed || animation.playState !== 'running' || animation.playbackRate === 0) continue
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) {
      animation.finish()
      continue
    }
    // Cancelling would reject its `finished` promise, which the page may be waiting on.
    const { currentTime } = animation
    animation.pause()
    animation.currentTime = 0
    changes.onUndo(() => {
      if (animation.playState !== 'paused') return
      animation.currentTime = currentTime
      animation.play()
    })
  }
}
