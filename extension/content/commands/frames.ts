import type { Point } from '../../../framework/shared/tree/node.ts'
import { obstacleAt, reach } from '../actions/readiness.ts'
import { wrongElement } from '../dom/element-state.ts'
import { pointThrough } from '../dom/geometry.ts'
import { innerBoxOf, scrollersOf } from '../dom/scrolling.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { findOne, waitForOne, withOne } from '../locators/locate.ts'
import { refOf } from '../locators/refs.ts'
import { relay } from '../messaging/link.ts'
import { FRAME_SIGNAL } from '../messaging/relay.ts'
import { waitFor } from '../waiting/wait.ts'
import type { ContentStep } from './step.ts'

/** Chrome offers no way from an iframe element to its frame's id, but the frame can say which message it got. */
export async function signalFrame(nonce: string, wait: boolean, step: ContentStep): Promise<boolean> {
  const iframe = wait ? await waitForOne(step) : findOne(step)
  if (!iframe) return false
  if (!iframe.matches('iframe, frame, object')) throw wrongElement(iframe, 'an iframe')
  const { contentWindow, contentDocument, loading, src } = iframe as HTMLIFrameElement
  if (wait && loading === 'lazy' && src && contentDocument?.URL === 'about:blank')
    iframe.scrollIntoView({ block: 'nearest', behavior: 'instant' })
  contentWindow?.postMessage(FRAME_SIGNAL + nonce, '*')
  return true
}

export function announceFrame(nonce: string): void {
  parent.postMessage(FRAME_SIGNAL + nonce, '*')
}

export async function ownerOfFrame(nonce: string, step: ContentStep): Promise<string> {
  const isOwner = (element: Element): boolean =>
    element.matches('iframe, frame, object') &&
    relay.announced.get((element as HTMLIFrameElement).contentWindow!) === nonce
  const iframe = await waitFor(step, () => [...descendants(document)].find(isOwner))
  if (!iframe) throw step.timedOut('FrameDetached', 'Its iframe is no longer in the page.')
  return refOf(iframe)
}

export function assign(url: string, step: ContentStep): null {
  step.commit(null)
  location.assign(url)
  return null
}

/** Where in the view a point is tried, from the top. The others are for one that a sticky bar covers in the middle. */
const HEIGHTS = [0.5, 0.9, 0.1]

function scrollPointTo(iframe: Element, point: Point, height: number): void {
  for (const scroller of scrollersOf(iframe)) {
    const [{ x, y }, view] = [pointThrough(iframe, point), innerBoxOf(scroller)]
    const left = x < view.x || x >= view.x + view.width ? x - view.x - view.width / 2 : 0
    scroller.scrollBy({ left, top: y - view.y - view.height * height, behavior: 'instant' })
  }
}

export function crossFrame(point: Point, reachable: boolean, step: ContentStep): Promise<Point> {
  return withOne(step, (iframe) => {
    if (!reachable) return pointThrough(iframe, point)
    for (const height of HEIGHTS) {
      if (!obstacleAt(iframe, pointThrough(iframe, point))) break
      scrollPointTo(iframe, point, height)
    }
    return reach(iframe, { evenIfDisabled: true }, pointThrough(iframe, point))
  })
}

/** `chrome.tabs.goBack` skips the entries that were made with no user gesture, which are all of ours. */
export function traverse(delta: number, step: ContentStep): boolean {
  step.commit(true)
  history.go(delta)
  return true
}
