/** The way from a page to the process and the native window that show it. */
import type { Tab } from '../page/tab.ts'
import type { Whereabouts } from '../protocol/commands/input.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { Box } from '../tree/node.ts'
import type { Link } from './link.ts'

/** Chromium and the browsers built on it. No other app is asked for its windows. */
const BROWSER_ID = /chrom|edge|brave|vivaldi|opera|thebrowser/i
/** Chrome and the system may disagree on whether a title bar or a shadow is part of a window. */
const SLACK = 48

export interface BrowserWindow {
  app: { id: string; name: string; pid: number }
  ref: string
}

function isNear(a: Box, b: Box): boolean {
  return (['x', 'y', 'width', 'height'] as const).every((key) => Math.abs(a[key] - b[key]) <= SLACK)
}

function distance(a: Box, b: Box): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y)
}

async function search(link: Link, where: Whereabouts, title: string, timeout: number): Promise<BrowserWindow> {
  const bridge = await link.bridge()
  const how = { title, timeout }
  const browsers = (await bridge.call('apps.list', {}, how)).filter(({ id }) => BROWSER_ID.test(id))
  const found: (BrowserWindow & { frame: Box; title: string })[] = []
  for (const { id, pid } of browsers.filter(({ allowed }) => allowed)) {
    const app = await bridge.call('apps.attach', { id, process: pid }, how)
    const windows = await bridge.call('windows.list', {}, { ...how, pid })
    found.push(...windows.filter(({ frame }) => isNear(frame, where.window)).map((window) => ({ app, ...window })))
  }

  const titled = found.filter((window) => window.title.startsWith(where.title))
  const candidates = titled.length > 0 ? titled : found
  const [best, second] = candidates.sort((a, b) => distance(a.frame, where.window) - distance(b.frame, where.window))
  const fail = (code: RidealongError['code'], ...details: string[]): never => {
    throw new RidealongError(code, `could not ${title}`, ...details)
  }
  if (best && second && distance(best.frame, where.window) === distance(second.frame, where.window)) {
    fail('AmbiguousLocator', "Another browser window has the same place and title as the page's.", ONE_AT_A_TIME)
  }
  if (best) return best
  const barred = browsers.find(({ allowed }) => !allowed)
  return barred
    ? fail('AppNotAllowed', `The browser has to be in mac.allow: ridealong({ mac: { allow: ['${barred.id}'] } })`)
    : fail('AppNotFound', 'The page has no window on this desktop.', 'The browser is headless, or on another display.')
}

const ONE_AT_A_TIME = 'There is one pointer, so run such tests one at a time: fileParallelism: false.'
const known = new WeakMap<Tab, BrowserWindow>()

export async function browserWindowOf(link: Link, tab: Tab, title: string, timeout: number): Promise<BrowserWindow> {
  const window = known.get(tab) ?? (await search(link, await tab.send('input.whereabouts', {}), title, timeout))
  known.set(tab, window)
  return window
}
