/** A mocked `Set-Cookie` is real, and may replace a person's session. So their own cookies are put back after the test. */
import type { HeaderList } from '../../../framework/shared/protocol/net/orders.ts'
import type { Client } from '../hub/client.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks, allTabs } from '../tabs/tabs.ts'

type Cookie = chrome.cookies.Cookie

interface Mocked {
  name: string
  host: string
  before: Promise<Cookie[]>
  /** The tabs that were given it. */
  tabs: Set<OwnedTab>
}

/** By name and host. Tests that run at once share an entry, or the second would put back the first one's mock. */
const mocked = new Map<string, Mocked>()

/** Those of this name that an answer from this host could have set, on any path. */
async function settable(name: string, host: string): Promise<Cookie[]> {
  const named = await chrome.cookies.getAll({ name, partitionKey: {} })
  return named.filter(({ domain, hostOnly }) => (hostOnly ? domain === host : `.${host}`.endsWith(domain)))
}

function urlOf({ secure, domain, path }: Cookie): string {
  return `${secure ? 'https' : 'http'}://${domain.replace(/^\./, '')}${path}`
}

async function restore({ name, host, before }: Mocked): Promise<void> {
  for (const cookie of await settable(name, host))
    await chrome.cookies.remove({ url: urlOf(cookie), name, partitionKey: cookie.partitionKey })
  for (const cookie of await before) {
    const { hostOnly, session: _session, domain, ...rest } = cookie
    await chrome.cookies.set({ ...rest, url: urlOf(cookie), domain: hostOnly ? undefined : domain })
  }
}

/** Call it before the answer is given. */
export async function restoreCookiesLater(tab: OwnedTab, url: string, headers: HeaderList): Promise<void> {
  if (tab.client.throwaway) return
  const host = new URL(url).hostname
  for (const [header, line] of headers) {
    if (!/^set-cookie$/i.test(header)) continue
    const name = /^([^=;]*)=/.exec(line)?.[1]?.trim() ?? ''
    const entry = mocked.get(`${name} ${host}`) ?? { name, host, before: settable(name, host), tabs: new Set() }
    mocked.set(`${name} ${host}`, entry)
    entry.tabs.add(tab)
    await entry.before
  }
}

function hasTabs(client: Client): boolean {
  return allTabs().some((tab) => tab.client === client)
}

addTabHooks({
  async released() {
    // A sign-in popup closes long before its test ends. The latest goes first, as it may have noted an earlier mock.
    const due = [...mocked].filter(([, { tabs }]) => ![...tabs].some(({ client }) => hasTabs(client))).reverse()
    for (const [key] of due) mocked.delete(key)
    for (const [, entry] of due) await restore(entry)
  },
})
