import type { FrameTarget } from '../../framework/protocol/commands/frame.ts'
import type { ContentMethod, Params, Result } from '../../framework/protocol/commands/index.ts'
import { NAVIGATION_STEPS } from '../../framework/protocol/commands/tab.ts'
import { formatDuration, RidealongError } from '../../framework/protocol/errors.ts'
import type { Box } from '../../framework/tree/node.ts'
import { boxInTopFrame, fromTop, toTopFrame, withRoute, type Route, type Stop } from './frame-routing.ts'
import { asGesture } from './input/gesture.ts'
import type { OwnedTab } from './owned-tab.ts'
import { withReader } from './reader.ts'
import { located } from './scene.ts'

/** How long the browser gets to confirm a navigation that a page has said it is starting. */
const CONFIRM_MS = 500

/** Runs `act`. If that starts a navigation, waits until it has arrived, so that the next step cannot meet the old page. */
export async function throughNavigation<T extends { navigating?: boolean }>(
  tab: OwnedTab,
  { port: { frameId }, target }: Stop,
  act: () => Promise<T>,
): Promise<T> {
  const before = tab.arrivals.get(frameId)
  const arrived = (): true | undefined => tab.arrivals.get(frameId) !== before || undefined
  const acted = await act()
  if (!acted.navigating || tab.closedBecause !== undefined) return acted
  // Not `tab.until`: an action that closes its own page has succeeded.
  const closed = (): true | undefined => tab.closedBecause !== undefined || undefined
  const confirmed = await tab.changed.until(
    () => closed() ?? arrived() ?? (tab.navigating.has(frameId) || undefined),
    Date.now() + CONFIRM_MS,
  )
  const patience = NAVIGATION_STEPS * target.timeout
  if (!confirmed || (await tab.changed.until(() => closed() ?? arrived(), Date.now() + patience))) return acted
  throw new RidealongError(
    'NavigationFailed',
    `did ${target.title}, but the page that this leads to did not come within ${formatDuration(patience)}`,
    'The server has not answered. If it is that slow, pass a longer timeout.',
  )
}

type Wrappers = {
  [M in ContentMethod]?: (params: Params<M>, route: Route, tab: OwnedTab) => Promise<Result<M>>
}

/** The commands that concern more than the one document that answers them. */
const wrappers: Wrappers = {
  'element.act': (params, { last }, tab) =>
    asGesture(tab, () => throughNavigation(tab, last, () => last.call('element.act', params))),
  'input.play': (params, { last }, tab) =>
    asGesture(tab, () => throughNavigation(tab, last, () => last.call('input.play', params))),
  'element.aim': async ({ aim }, route, tab) =>
    toTopFrame(await fromTop(tab, route), await route.last.call('element.aim', { aim }), !aim.force),
  'page.pause': async (params, { last }, tab) => (await withReader(tab, last)).call('page.pause', params),
  'page.study': async (params, { last }, tab) => (await withReader(tab, last)).call('page.study', params),
  'element.read': async ({ reading }, route, tab) => {
    const value = await route.last.call('element.read', { reading })
    if (reading.read !== 'box' || !value) return value
    const whole = await fromTop(tab, route)
    return whole.outer.length === 0 ? value : boxInTopFrame(whole, value as Box)
  },
  'scene.aim': async (params, route, tab) => {
    const point = await route.last.call('scene.aim', await located(params, route, tab))
    return toTopFrame(await fromTop(tab, route), point, !params.aim.force)
  },
  'scene.check': async (params, route, tab) => route.last.call('scene.check', await located(params, route, tab)),
  'scene.read': async (params, route, tab) => route.last.call('scene.read', await located(params, route, tab)),
}

export function runInFrame(tab: OwnedTab, method: ContentMethod, params: never, target: FrameTarget): Promise<unknown> {
  return withRoute<unknown>(
    tab,
    target,
    (route) => wrappers[method]?.(params, route, tab) ?? route.last.call(method, params),
  )
}
