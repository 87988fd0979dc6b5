/** A hidden page's animations neither start nor fire events until it is shown: https://drafts.csswg.org/css-animations-2/#event-dispatch */
import { fireInsteadOfBrowser } from './repeats.ts'

type Phase = 'idle' | 'before' | 'active' | 'after'

interface Progress {
  phase: Phase
  iteration: number
  /** A cancelled animation may have lost its effect. */
  target: Element
  pseudoElement: string
}

const known = new Map<Animation, Progress>()
/** How far the timeline was behind the clock in the last frame. A hidden page's may stand still. */
let lag = 0

const lagNow = (): number => performance.now() - Number(document.timeline.currentTime)

function phaseOf({ effect, currentTime, playbackRate }: Animation): Phase {
  if (!effect || typeof currentTime !== 'number') return 'idle'
  const { delay = 0, activeDuration } = effect.getComputedTiming()
  if (currentTime < delay || (playbackRate < 0 && currentTime === delay)) return 'before'
  // The browser itself allows a microsecond.
  return currentTime >= delay + Number(activeDuration) - 0.001 && playbackRate >= 0 ? 'after' : 'active'
}

function progressOf(animation: Animation): Progress | undefined {
  const { effect } = animation
  const place = known.get(animation) ?? (effect instanceof KeyframeEffect ? effect : undefined)
  if (!place?.target) return undefined
  const iteration = effect?.getComputedTiming().currentIteration ?? 0
  return { target: place.target, pseudoElement: place.pseudoElement ?? '', phase: phaseOf(animation), iteration }
}

/** The ends of the names of the events that lie between two states. */
function stepsBetween(before: Progress | undefined, now: Progress, isTransition: boolean): string[] {
  const [from, to] = [before?.phase ?? 'idle', now.phase]
  if (from === to) return to === 'active' && !isTransition && before?.iteration !== now.iteration ? ['iteration'] : []
  if (to === 'idle') return from === 'after' ? [] : ['cancel']
  const run = from === 'idle' && isTransition ? ['run'] : []
  if (from === 'idle' && to === 'before') return run
  return [...run, ...(from === 'active' ? [] : ['start']), ...(to === 'active' ? [] : ['end'])]
}

function eventOf(animation: CSSAnimation | CSSTransition, step: string, { pseudoElement, iteration }: Progress): Event {
  const { activeDuration = 0, duration = 0, delay = 0 } = animation.effect?.getComputedTiming() ?? {}
  const elapsed = { end: Number(activeDuration), iteration: iteration * Number(duration) }[step] ?? Math.max(-delay, 0)
  const init = { bubbles: true, cancelable: true, pseudoElement, elapsedTime: elapsed / 1000 }
  return animation instanceof CSSTransition
    ? new TransitionEvent(`transition${step}`, { ...init, propertyName: animation.transitionProperty })
    : new AnimationEvent(`animation${step}`, { ...init, animationName: animation.animationName })
}

function fire(animation: Animation, step: string, progress: Progress): void {
  if (animation instanceof CSSAnimation || animation instanceof CSSTransition)
    fireInsteadOfBrowser(progress.target, eventOf(animation, step, progress))
  if (step === 'end' || step === 'cancel') {
    const init = { currentTime: animation.currentTime, timelineTime: document.timeline.currentTime }
    animation.dispatchEvent(new AnimationPlaybackEvent(step === 'end' ? 'finish' : 'cancel', init))
  }
}

function animationsIn(roots: DocumentOrShadowRoot[]): Animation[] {
  return roots.flatMap((root) => root.getAnimations()).filter(({ timeline }) => timeline instanceof DocumentTimeline)
}

/** For a page that has just been covered: the browser has fired the events so far. */
export function noteAnimations(roots: DocumentOrShadowRoot[]): void {
  known.clear()
  lag = lagNow()
  for (const animation of animationsIn(roots)) {
    const progress = progressOf(animation)
    if (progress && !animation.pending) known.set(animation, progress)
  }
}

/** For a page that is shown again: its timeline is about to catch up, which the animations have done already. */
export function handBackAnimations(): void {
  const behind = lagNow()
  for (const animation of known.keys())
    if (animation.playState === 'running' && !animation.pending)
      animation.startTime = Number(animation.startTime) + behind
  known.clear()
}

/** Moves an animation on by the time that the timeline has `lost`. */
function keepTime(animation: Animation, lost: number): void {
  const { pending, playState, currentTime, startTime, playbackRate } = animation
  if (playState !== 'running' || playbackRate === 0) return
  const time = Number(document.timeline.currentTime)
  if (pending) animation.startTime = time - Number(currentTime) / playbackRate
  // A start that lies ahead was set by the page, from the clock.
  else if (playbackRate > 0 && Number(startTime) > time + 1) animation.startTime = Number(startTime) - lag
  else if (known.has(animation)) animation.startTime = Number(startTime) - lost
}

/** Starts the animations that wait for a frame and fires their events. True while one is on its way to an end. */
export function advanceAnimations(roots: DocumentOrShadowRoot[]): boolean {
  const current = new Set(animationsIn(roots))
  const events: [Animation, string, Progress][] = []
  let isBusy = false
  const lost = lagNow() - lag
  lag += lost
  for (const animation of new Set([...known.keys(), ...current])) {
    keepTime(animation, lost)
    const progress = progressOf(animation)
    if (!progress) continue
    for (const step of stepsBetween(known.get(animation), progress, animation instanceof CSSTransition))
      events.push([animation, step, progress])
    if (current.has(animation)) known.set(animation, progress)
    else known.delete(animation)
    isBusy ||= animation.playState === 'running' && animation.effect?.getComputedTiming().endTime !== Infinity
  }
  for (const event of events) fire(...event)
  return isBusy
}
