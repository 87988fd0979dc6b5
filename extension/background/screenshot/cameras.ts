/** The two ways to a tab's real pixels. */
import { messageOf } from '../../../framework/shared/errors.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import type { Size } from '../../../framework/shared/tree/node.ts'
import { attachmentOf, holdDebugger } from '../debugger/debugger.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { metricsOf, repinViewport } from '../windows/pinned-viewport.ts'

/** The window is covered or minimised, or shows another tab, so its pixels are not this page's as it is now. */
export class Covered extends Error {}

export interface Camera {
  /** Gives the viewport as a data URL. `ready` is awaited last of all before that, and its value comes along. */
  capture<T>(ready: () => Promise<T>): Promise<{ image: string; state: T }>
  close(): Promise<void>
}

interface LayoutMetrics {
  cssVisualViewport: { pageX: number; pageY: number; scale: number }
}

/** Chrome allows two captures a second, over all windows. */
const QUOTA = { calls: 2, ms: 1020 }
/** Capturing a window that has just been minimised never ends. */
const HUNG_MS = 10_000

const queue = new Queue()
/** When the latest captures began. */
const recent: number[] = []
/** For each window that is being captured, whether its active tab has changed meanwhile. */
const switched = new Map<number, boolean>()

function noteSwitch({ windowId }: { windowId: number }): void {
  if (switched.has(windowId)) switched.set(windowId, true)
}

function wait(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}

async function unlessHung<T>(capture: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const hung = new Promise<never>((_, reject) => (timer = setTimeout(() => reject(new Covered()), HUNG_MS)))
  return Promise.race([capture, hung]).finally(() => clearTimeout(timer))
}

/** The API takes a window and pictures whichever tab is in front there, so that must be ours from start to end. */
async function captureWindow(tab: OwnedTab): Promise<string> {
  const { windowId } = await chrome.tabs.get(tab.id)
  const assertInFront = async (): Promise<void> => {
    const now = await chrome.tabs.get(tab.id)
    if (!now.active || now.windowId !== windowId || switched.get(windowId)) throw new Covered()
  }
  switched.set(windowId, false)
  chrome.tabs.onActivated.addListener(noteSwitch)
  try {
    await assertInFront()
    recent.push(Date.now())
    const image = await unlessHung(chrome.tabs.captureVisibleTab(windowId, { format: 'png' }))
    await assertInFront()
    return image
  } finally {
    chrome.tabs.onActivated.removeListener(noteSwitch)
    switched.delete(windowId)
  }
}

export function windowCamera(tab: OwnedTab): Camera {
  return {
    async capture(ready) {
      for (let attempt = 1; ; attempt++) {
        try {
          return await queue.run(async () => {
            recent.splice(0, recent.length - QUOTA.calls)
            if (recent.length === QUOTA.calls) await wait(recent[0]! + QUOTA.ms - Date.now())
            const state = await ready()
            return { state, image: await captureWindow(tab) }
          })
        } catch (error) {
          // Chrome counts a call when it gets to it, which on a busy machine is later. A new surface has no pixels yet.
          if (!/MAX_CAPTURE|Failed to capture tab/.test(messageOf(error))) throw error
          if (attempt === 6) throw new Covered()
        }
      }
    },
    close: () => Promise.resolve(),
  }
}

/**
 * `size` is kept although the debugger's bar takes a part of the window. With `inCssPixels`, Chrome draws an emulated
 * device at that size. A picture that is scaled down afterwards has softer text, and differs from Playwright's baselines.
 */
export async function debuggerCamera(tab: OwnedTab, size: Size, inCssPixels: boolean): Promise<Camera> {
  const hold = await holdDebugger(tab, {
    purpose: 'a picture of a covered window',
    passive: true,
    setUp: (root) =>
      Promise.all([
        root.send('Emulation.setDeviceMetricsOverride', metricsOf(tab, size)),
        // This is what makes a hidden page draw again.
        root.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      ]),
  })
  const close = async (): Promise<void> => {
    // If the tab has closed there is nothing to undo.
    if (attachmentOf(tab).uses.size > 1) await Promise.allSettled([repinViewport(tab)])
    // Detaching would do this too, but not tell when the page has had its `blur`.
    else await Promise.allSettled([hold.send('Emulation.setFocusEmulationEnabled', { enabled: false })])
    await hold.release()
  }
  async function clipOf(): Promise<object | undefined> {
    const { deviceScaleFactor = 1 } = metricsOf(tab, size) as { deviceScaleFactor?: number }
    if (!inCssPixels || deviceScaleFactor <= 1) return undefined
    const { cssVisualViewport } = await hold.send<LayoutMetrics>('Page.getLayoutMetrics', {})
    const { pageX: x, pageY: y, scale } = cssVisualViewport
    // A page that is zoomed out has more CSS pixels than its viewport.
    return scale === 1 ? { x, y, ...size, scale: 1 / deviceScaleFactor } : undefined
  }
  return {
    async capture(ready) {
      const state = await ready()
      const options = { format: 'png', optimizeForSpeed: true, clip: await clipOf() }
      const shot = hold.send<{ data: string }>('Page.captureScreenshot', options)
      return { state, image: `data:image/png;base64,${(await unlessHung(shot)).data}` }
    },
    close,
  }
}
