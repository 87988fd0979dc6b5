import { RidealongError } from '../../../framework/shared/errors.ts'
import type { FrameTarget } from '../../../framework/shared/protocol/commands/frame.ts'
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import type { pictureCommands, TakenPicture } from '../../../framework/shared/protocol/commands/picture.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import { moved } from '../../../framework/shared/tree/box.ts'
import { DocumentGone } from '../documents/document-port.ts'
import { boxInTopFrame, fromTop, FrameHop, withFramePath } from '../documents/frame-routing.ts'
import type { WorkerHandlers } from '../hub/client.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { tabOf } from '../tabs/tabs.ts'
import { isPinned } from '../windows/pinned-viewport.ts'
import { resize } from '../windows/windows.ts'
import { Covered, debuggerCamera, windowCamera, type Camera } from './cameras.ts'
import { decode, Sheet } from './sheet.ts'
import { portsOf, Shoot } from './shoot.ts'
import { Resized, stitch } from './stitch.ts'

const ATTEMPTS = 5

/** A picture scrolls and restyles its page, so a tab has one at a time. */
const turns = new WeakMap<OwnedTab, Queue>()

async function fromDom(shoot: Shoot): Promise<Sheet> {
  const { tab, path, request } = shoot
  const target = { tabId: tab.id, documentIds: [path.last.port.documentId] }
  await chrome.scripting.executeScript({ target, files: ['dom-picture.js'], injectImmediately: true }).catch(() => {
    throw new DocumentGone()
  })
  await shoot.loaded()
  const masks = await shoot.masks(false)
  const { area, clip, omitBackground } = request
  const scale = request.scale === 'device' ? undefined : request.scale
  const { image, box } = await shoot.call(path.last, 'picture.render', { area, clip, scale, omitBackground })
  const [bitmap, place] = await Promise.all([decode(image), boxInTopFrame(path, box)])
  const whole = moved(box, -box.x, -box.y)
  const sheet = new Sheet(whole, scale ?? (await shoot.screen(0)).ratio)
  sheet.draw(bitmap, whole, whole)
  for (const mask of masks) sheet.mask(moved(mask, -place.x, -place.y))
  return sheet
}

/** `undefined` if the camera could not see the page. `prepare` comes before each attempt. */
async function through(camera: Camera, shoot: Shoot, prepare: () => Promise<unknown>): Promise<Sheet | undefined> {
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      await prepare()
      try {
        return await shoot.staged(() => stitch(shoot, camera))
      } catch (error) {
        if (error instanceof Covered) return undefined
        if (!(error instanceof Resized)) throw error
      }
    }
    throw new RidealongError('ElementNotReady', `could not ${shoot.target.title}: its window keeps changing its size`)
  } finally {
    await camera.close()
  }
}

/** The debugger's bar comes and goes in every window, and takes its height from the viewport. */
async function restoreViewport(shoot: Shoot): Promise<void> {
  const { tab } = shoot
  const screen = await shoot.screen(0)
  const wanted = tab.viewport
  if (!wanted || (screen.width === wanted.width && screen.height === wanted.height)) return
  await resize(tab, wanted)
  await shoot.painted()
}

function covered({ title }: FrameTarget, ...details: string[]): RidealongError {
  return new RidealongError('WindowCovered', `could not ${title}: its window is covered or minimised`, ...details)
}

async function take(shoot: Shoot): Promise<TakenPicture> {
  const { tab, request, target } = shoot
  if (request.mode === 'dom') {
    return { data: await (await shoot.staged(() => fromDom(shoot))).encode(request), borrowed: false }
  }
  // Not even the debugger gets such a window drawn, and to restore it would take the focus.
  if ((await chrome.windows.get(tab.windowId)).state === 'minimized')
    throw covered(target, 'Chrome does not draw a minimised window.', "Restore it, or pass `mode: 'dom'`.")
  const screen = await shoot.screen(0)
  // The window may show only a part of such a viewport, and at its own scale.
  const pinned = isPinned(tab)
  if (screen.painting && !pinned) {
    const sheet = await through(windowCamera(tab), shoot, () => restoreViewport(shoot))
    if (sheet) return { data: await sheet.encode(request), borrowed: false }
  }
  if (!request.allowDebugger && !pinned) {
    throw covered(
      target,
      'Chrome does not draw such a window, and `allowDebugger: false` forbids the one way to make it.',
      "Leave a part of the window showing, allow the debugger, or pass `mode: 'dom'`.",
    )
  }
  const { width, height } = tab.viewport ?? screen
  const sheet = await shoot.hushed(async () =>
    through(await debuggerCamera(tab, { width, height }, request.scale === 1), shoot, () => shoot.screen(1)),
  )
  if (sheet) return { data: await sheet.encode(request), borrowed: !pinned }
  throw covered(target, 'Chrome did not draw it for the debugger either.', "Bring it into view, or pass `mode: 'dom'`.")
}

function screenshot(tab: OwnedTab, { request, ...target }: Params<'tab.screenshot'>): Promise<TakenPicture> {
  const turn = turns.get(tab) ?? new Queue()
  turns.set(tab, turn)
  return turn.run(() =>
    withFramePath(tab, target, async (path) => take(new Shoot(tab, await fromTop(tab, path), request))),
  )
}

async function texts(tab: OwnedTab, timeout: number): Promise<string[]> {
  const target = { tab: tab.id, query: [], title: 'read the texts of the page', timeout }
  const read = (await portsOf(tab)).map((port) =>
    new FrameHop(port, target, Date.now() + timeout).call('picture.texts', {}),
  )
  const outcomes = await Promise.allSettled(read)
  return outcomes.flatMap((outcome) => {
    if (outcome.status === 'fulfilled') return outcome.value
    if (outcome.reason instanceof DocumentGone) return []
    throw outcome.reason
  })
}

export const screenshotHandlers: WorkerHandlers<keyof typeof pictureCommands> = {
  'tab.screenshot': (params, client) => screenshot(tabOf(client, params.tab), params),
  'tab.texts': ({ tab, timeout }, client) => texts(tabOf(client, tab), timeout),
}
