import { hasReached, type LoadState } from '../protocol/commands/tab.ts'
import { formatDuration, RidealongError } from '../protocol/errors.ts'
import type { Assertable } from '../steps/assertable.ts'
import type { TimeoutOptions } from './page-options.ts'
import { TOP_FRAME, type Tab } from './tab.ts'
import { describeUrlMatch, matchesUrl, type UrlMatch } from './urls.ts'

export type WaitState = 'attached' | 'detached' | 'visible' | 'hidden'

export type WaitUntil = LoadState | 'networkidle'

export interface NavigationOptions extends TimeoutOptions {
  /** By default `load`. */
  waitUntil?: WaitUntil
}

export function timedOut(what: string, timeout: number, ...details: (string | undefined)[]): RidealongError {
  return new RidealongError('Timeout', `waited ${formatDuration(timeout)} for ${what}`, ...details)
}

function oneOf<T extends string>(value: T, allowed: readonly T[], name: string): T {
  if (allowed.includes(value)) return value
  throw new RidealongError('InvalidArgument', `${name} is one of ${allowed.join(', ')}, not ${String(value)}`)
}

export function waitForState(target: Assertable, state: WaitState, timeoutOf: () => number): Promise<void> {
  return target.scope.step(`wait for ${target.description}`, async () => {
    oneOf(state, ['attached', 'detached', 'visible', 'hidden'], 'state')
    const timeout = timeoutOf()
    const negate = state === 'detached' || state === 'hidden'
    const condition = { is: 'state', state: state.endsWith('tached') ? 'attached' : 'visible' } as const
    const { met, note } = await target.check(condition, { negate, timeout })
    if (!met) throw timedOut(`${target.description} to be ${state}`, timeout, note)
  })
}

function isLoaded(tab: Tab, state: LoadState): boolean {
  return hasReached(tab.frames.get(TOP_FRAME)?.state ?? 'commit', state)
}

export function loadStateOf(state: WaitUntil = 'load'): LoadState {
  oneOf(state, ['commit', 'domcontentloaded', 'load', 'networkidle'], 'a load state')
  return state === 'networkidle' ? 'load' : state
}

export async function waitForLoadState(
  tab: Tab,
  state: WaitUntil | undefined,
  options?: TimeoutOptions,
): Promise<void> {
  const [wanted, timeout] = [loadStateOf(state), tab.navigationTimeoutOf(options)]
  if (!(await tab.until(() => isLoaded(tab, wanted) || undefined, timeout)))
    throw timedOut(`the ${wanted} event`, timeout)
  if (state === 'networkidle') await tab.routing.waitForIdle(timeout)
}

export async function waitForUrl(tab: Tab, match: UrlMatch, options?: NavigationOptions): Promise<void> {
  const timeout = tab.navigationTimeoutOf(options)
  if (!(await tab.until(() => matchesUrl(tab.url, match, tab.options.baseURL) || undefined, timeout))) {
    throw timedOut(describeUrlMatch(match), timeout, `The page is at ${tab.url}`)
  }
  if (tab.loadError) throw new RidealongError('NavigationFailed', `could not load ${tab.url}: ${tab.loadError}`)
  await waitForLoadState(tab, options?.waitUntil, options)
}

export async function waitForNavigation(tab: Tab, options: NavigationOptions & { url?: UrlMatch } = {}): Promise<null> {
  const timeout = tab.navigationTimeoutOf(options)
  const before = tab.navigations
  const arrived = (): boolean =>
    tab.navigations > before && matchesUrl(tab.url, options.url ?? (() => true), tab.options.baseURL)
  if (!(await tab.until(() => arrived() || undefined, timeout)))
    throw timedOut('a navigation', timeout, `The page is at ${tab.url}`)
  await waitForLoadState(tab, options.waitUntil, options)
  return null
}
