import { MARK_PREFIX } from '../../shared/state-marks.ts'
import type { ContentStep } from '../commands/step.ts'
import { composedContains, descendants, OWN_UI } from '../dom/shadow-roots.ts'
import { describeElement } from '../locators/explain.ts'
import { waitForOne } from '../locators/locate.ts'
import { sleep } from './clock.ts'

/** Loading and animations end without a mutation. */
const RECHECK_MS = 25
const EVERYTHING = { subtree: true, childList: true, characterData: true, attributeOldValue: true }

/** A framework that sets an attribute to what it was has changed nothing. */
function isChange({ type, target, attributeName, oldValue }: MutationRecord): boolean {
  if (type !== 'attributes') return true
  if (attributeName!.startsWith(MARK_PREFIX) || (target as Element).hasAttribute(OWN_UI)) return false
  return (target as Element).getAttribute(attributeName!) !== oldValue
}

/** An endless animation, such as a pulsing dot, is the page at rest. */
function isEnding({ playState, effect, timeline }: Animation): boolean {
  const endTime = effect?.getComputedTiming().endTime
  return playState === 'running' && timeline instanceof DocumentTimeline && Number.isFinite(endTime)
}

function whyBusy(root: Element): (() => string) | undefined {
  if (document.readyState !== 'complete') return () => 'The document is still loading.'
  const busy = [root, ...root.querySelectorAll('[aria-busy=true]')].find(
    (element) => element.ariaBusy === 'true' && element.checkVisibility(),
  )
  if (busy) return () => `${describeElement(busy)} says that it is busy.`
  const moving = document
    .getAnimations()
    .filter(isEnding)
    .map(({ effect }) => (effect as KeyframeEffect).target)
    .find((target) => composedContains(root, target))
  return moving ? () => `${describeElement(moving)} is being animated.` : undefined
}

/** Resolves once the step's element, its shadow roots and its frames of the same origin have been still for `quiet` ms. */
export async function settle(quiet: number, step: ContentStep): Promise<void> {
  const root = await waitForOne(step)
  let stillSince = Date.now()
  let explain = (): string => 'The time is shorter than the quiet that was asked for.'

  const observer = new MutationObserver((records) => {
    const change = records.findLast(isChange)
    if (!change) return
    stillSince = Date.now()
    const element = change.target instanceof Element ? change.target : change.target.parentElement
    explain = () => `${element ? describeElement(element) : 'The page'} keeps changing.`
    for (const { addedNodes } of records) for (const node of addedNodes) if (node instanceof Element) watchBelow(node)
  })
  function watchBelow(top: Element): void {
    for (const element of [top, ...descendants(top)]) {
      const inner = element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument
      if (inner) observer.observe(inner, EVERYTHING)
    }
  }

  observer.observe(root, EVERYTHING)
  watchBelow(root)
  try {
    for (let due = Date.now(); ;) {
      step.assertWanted()
      const now = Date.now()
      const busy = whyBusy(root)
      if (busy) [stillSince, explain] = [now, busy]
      // Time in which the page's thread was held up is not quiet: its own timers are late too.
      stillSince = Math.min(stillSince + Math.max(now - due - RECHECK_MS, 0), now)
      if (!busy && now - stillSince >= quiet) return
      if (now >= step.deadline) {
        throw step.timedOut('Timeout', explain(), 'Wait for the part that matters, or assert on what should appear.')
      }
      const wait = Math.min(RECHECK_MS, busy ? RECHECK_MS : stillSince + quiet - now)
      due = now + wait
      await sleep(wait)
    }
  } finally {
    observer.disconnect()
  }
}
