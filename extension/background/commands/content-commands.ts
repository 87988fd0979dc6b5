import { formatDuration, RidealongError } from '../../../framework/shared/errors.ts'
import type { FrameTarget } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentMethod, Params, Result } from '../../../framework/shared/protocol/commands/index.ts'
import { NAVIGATION_STEPS } from '../../../framework/shared/protocol/commands/tab.ts'
import type { Box } from '../../../framework/shared/tree/node.ts'
import {
  boxInTopFrame,
  fromTop,
  toTopFrame,
  withFramePath,
  type FramePath,
  type FrameHop,
} from '../documents/frame-routing.ts'
import { asGesture } from '../input/gesture.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { withReader } from './reader.ts'
import { located } from './scene.ts'

/** How long the browser gets to confirm a navigation that a page has said it is starting. */
const CONFIRM_MS = 500

/** Runs `act`. If that starts a navigation, waits until it has arrived, so that the next step cannot meet the old page. */
export async function throughNavigation<T extends { navigating?: boolean }>(
  tab: OwnedTab,
  { port: { frameId }, target }: FrameHop,
  act: () => Promise<T>,
): Promise<T> {
  const before = tab.arrivals.get(frameId)
  const arrived = (): true | undefined => tab.arrivals.get(frameId) !== before || undefined
  const actionResult = await act()
  if (!actionResult.navigating || target.noWaitAfter || tab.closedBecause !== undefined) return actionResult
  // Not `tab.until`: an action that closes its own page has succeeded.
  const closed = (): true | undefined => tab.closedBecause !== undefined || undefined
  const confirmed = await tab.changed.until(
    () => closed() ?? arrived() ?? (tab.navigating.has(frameId) || undefined),
    Date.now() + CONFIRM_MS,
  )
  const patience = NAVIGATION_STEPS * target.timeout
  if (!confirmed || (await tab.changed.until(() => closed() ?? arrived(), Date.now() + patience))) return actionResult
  throw new RidealongError(
    'NavigationFailed',
    `did ${target.title}, but the page that this leads to did not come within ${formatDuration(patience)}`,
    'The server has not answered. If it is that slow, pass a longer timeout.',
  )
}

type Wrappers = {
  [M in ContentMethod]?: (params: Params<M>, path: FramePath, tab: OwnedTab) => Promise<Result<M>>
}

/** The commands that concern more than the one document that answers them. */
const wrappers: Wrappers = {
  'element.act': (params, { last }, tab) =>
    asGesture(tab, () => throughNavigation(tab, last, () => last.call('element.act', params))),
  'input.play': (params, { last }, tab) =>
    asGesture(tab, () => throughNavigation(tab, last, () => last.call('input.play', params))),
  'element.aim': async ({ aim }, path, tab) =>
    toTopFrame(await fromTop(tab, path), await path.last.call('element.aim', { aim }), !aim.force),
  'element.hold': async (params, path, tab) => {
    const hop = params.which === 'owner' ? (await fromTop(tab, path)).outer.at(-1)! : path.last
    return { ...(await hop.call('element.hold', params)), frame: hop.port.frameId }
  },
  'page.settle': async (params, { last }, tab) => {
    await last.call('page.settle', params)
    await tab.popupsAnnounced
  },
  'page.pause': async (params, { last }, tab) => (await withReader(tab, last)).call('page.pause', params),
  'page.inspect': async (params, { last }, tab) => (await withReader(tab, last)).call('page.inspect', params),
  'element.read': async ({ reading }, path, tab) => {
    const value = await path.last.call('element.read', { reading })
    if (reading.read !== 'box' || !value) return value
    const whole = await fromTop(tab, path)
    return whole.outer.length === 0 ? value : boxInTopFrame(whole, value as Box)
  },
  'scene.aim': async (params, path, tab) => {
    const point = await path.last.call('scene.aim', await located(params, path, tab))
    return toTopFrame(await fromTop(tab, path), point, !params.aim.force)
  },
  'scene.check': async (params, path, tab) => path.last.call('scene.check', await located(params, path, tab)),
  'scene.read': async (params, path, tab) => path.last.call('scene.read', await located(params, path, tab)),
}

export function runInFrame(tab: OwnedTab, method: ContentMethod, params: never, target: FrameTarget): Promise<unknown> {
  return withFramePath<unknown>(
    tab,
    target,
    (path) => wrappers[method]?.(params, path, tab) ?? path.last.call(method, params),
  )
}
