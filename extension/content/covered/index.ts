/** The steps of a hidden page's frames that need only the DOM. `page-world/covered/` plays the frames. */
import { listen } from '../../shared/lasting-listeners.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { answerPage, callPage, relay, sendToWorker } from '../messaging/link.ts'
import { advanceAnimations, handBackAnimations, noteAnimations } from './animations.ts'
import { fireInsteadOfBrowser, forgetFired } from './repeats.ts'
import { noteScrolling, reportScrolling } from './scrolling.ts'

/** How near the viewport Chrome starts to load a lazy image, on a fast connection. */
const LAZY_MARGIN_PX = 1250
/** Looking at every element may take this part of the time, so a large page is not looked at in each frame. */
const SURVEY_SHARE = 0.1

let roots: (Document | ShadowRoot)[] = [document]
let nextSurvey = 0
let viewport = `${innerWidth} ${innerHeight}`
const woken = new WeakSet<Element>()

/** The dialog elements whose `close` event waits for a frame. */
const closed: Element[] = []
let wasHidden = false

function noteClosing(event: Event): void {
  const { target, newState, isTrusted } = event as ToggleEvent
  if (document.hidden && isTrusted && newState === 'closed' && target instanceof HTMLDialogElement && target.open)
    closed.push(target)
}

function survey(): Element[] {
  const elements = [...descendants(document)]
  roots = [document, ...elements.flatMap(({ shadowRoot }) => shadowRoot ?? [])]
  for (const root of roots) root.addEventListener('beforetoggle', noteClosing, true)
  return elements
}

function loadIfNear(element: HTMLImageElement | HTMLIFrameElement): void {
  const isWaiting = element instanceof HTMLImageElement ? !element.complete : !woken.has(element)
  if (!isWaiting || element.getClientRects().length === 0) return
  const { top, bottom, left, right } = element.getBoundingClientRect()
  if (Math.max(top - innerHeight, -bottom, left - innerWidth, -right) > LAZY_MARGIN_PX) return
  woken.add(element)
  element.loading = 'eager'
  element.loading = 'lazy'
}

function reportResize(): void {
  const before = viewport
  viewport = `${innerWidth} ${innerHeight}`
  if (viewport === before) return
  dispatchEvent(new Event('resize'))
  callPage('resized')
}

function beginFrame(): boolean {
  reportResize()
  for (const dialog of closed.splice(0)) fireInsteadOfBrowser(dialog, new Event('close'))
  // This lays the page out, which is not part of the survey's cost.
  document.documentElement?.getBoundingClientRect()
  const start = performance.now()
  const elements = start >= nextSurvey ? survey() : []
  const scrolled = reportScrolling(elements)
  for (const element of elements) {
    if ((element instanceof HTMLImageElement || element instanceof HTMLIFrameElement) && element.loading === 'lazy')
      loadIfNear(element)
  }
  if (elements.length > 0 && !scrolled) nextSurvey = start + (performance.now() - start) / SURVEY_SHARE
  return advanceAnimations(roots) || scrolled
}

function onVisibility(): void {
  if (wasHidden === document.hidden) return
  sendToWorker('covered', (wasHidden = document.hidden))
  relay.screen.dispatchEvent(new Event('visibility'))
  if (!document.hidden) {
    closed.length = 0
    handBackAnimations()
    requestAnimationFrame(() => document.hidden || forgetFired())
    return
  }
  viewport = `${innerWidth} ${innerHeight}`
  noteScrolling(survey())
  noteAnimations(roots)
}

export function keepAwake(): void {
  answerPage('frame.begin', beginFrame)
  answerPage('frame.end', () => relay.screen.dispatchEvent(new Event('frame')))
  // The page's world stops the event, if it is there and hears it first.
  answerPage('visibilityChanged', onVisibility)
  listen(window, 'visibilitychange', (event) => event.isTrusted && onVisibility())
  relay.listeners.add((message) => 'method' in message && document.hidden && callPage('requestFrame'))
  if (!document.hidden) return
  document.addEventListener('beforetoggle', noteClosing, true)
  sendToWorker('covered', (wasHidden = true))
  callPage('requestFrame')
}
