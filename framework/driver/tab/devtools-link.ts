/** The two ways to speak the DevTools protocol: through the extension's debugger, and through a launched browser's pipe. */
import { randomUUID } from 'node:crypto'
import { RidealongError } from '../../shared/errors.ts'
import type { DevToolsListener } from '../hub/browser-peer.ts'
import type { Tab } from './tab.ts'

export interface DevToolsLink {
  send<T = unknown>(method: string, params?: object): Promise<T>
  close(): Promise<void>
}

export type OpenLink = (listener: DevToolsListener) => Promise<DevToolsLink>

/** No tab has a negative id. */
let lastChannel = 0

export async function linkToTab(tab: Tab, listener: DevToolsListener): Promise<DevToolsLink> {
  const id = randomUUID()
  tab.on('cdp', ({ session, method, params }) => session === id && listener(method, params))
  await tab.send('cdp.open', { session: id })
  return {
    send: <T>(method: string, params?: object) =>
      tab.send('cdp.send', { session: id, method, params: params && { ...params } }) as Promise<T>,
    close: () => tab.send('cdp.close', { session: id }),
  }
}

/** A page or a context. */
type InBrowser = Pick<Tab, 'lease' | 'options'>

export function assertPipe({ lease, options }: InBrowser, what: string): void {
  if (!lease.browser.throwaway) {
    const summary = `${what} does not work in an attached browser: Chrome does not offer it to an extension`
    throw new RidealongError('Unsupported', summary, "Use browser: 'launch'.")
  }
  if (options.allowOrigins)
    throw new RidealongError(
      'Unsupported',
      `${what} would reach past \`allowOrigins\``,
      'Remove that option for this suite.',
    )
}

/** For what Chrome offers to no extension, such as its profilers. It leads to a tab, to a target's id, or to the browser itself. */
export async function linkByPipe(
  from: InBrowser,
  what: string,
  listener: DevToolsListener,
  to?: Tab | string,
): Promise<DevToolsLink> {
  assertPipe(from, what)
  const { lease } = from
  const [{ hub }, browser] = [lease, lease.browser.id]
  const [channel, target] = [--lastChannel, typeof to === 'object' ? await to.send('cdp.target', {}) : to]
  // Its commands fail if the browser is lost.
  lease.subscribe(channel, { event: listener, lost: () => undefined })
  const session = await hub.call('hub.openSession', { browser, target, channel })
  return {
    send: <T>(method: string, params?: object) =>
      hub.call('hub.sendInSession', { browser, session, method, params: params && { ...params } }) as Promise<T>,
    close: () => hub.call('hub.closeSession', { browser, session }),
  }
}
