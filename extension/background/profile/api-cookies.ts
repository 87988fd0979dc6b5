import { RidealongError } from '../../../framework/shared/errors.ts'
import { isAllowedOrigin } from '../../../framework/shared/origins.ts'
import type { Client, WorkerHandlers } from '../hub/client.ts'
import { addCookie, readCookies } from './cookies.ts'

/** A site that a run calls counts as one that it has opened. */
function admit(client: Client, url: string, allowOrigins: string[] | undefined): void {
  if (!/^https?:/.test(url) || !isAllowedOrigin(url, allowOrigins))
    throw new RidealongError('OriginNotAllowed', `this run may not act on ${new URL(url).origin}`)
  client.hosts.add(new URL(url).hostname)
}

export const apiHandlers: WorkerHandlers<'api.readCookies' | 'api.writeCookies'> = {
  async 'api.readCookies'({ url, allowOrigins }, client) {
    admit(client, url, allowOrigins)
    const { hostname } = new URL(url)
    return (await readCookies(client, [url])).filter(
      ({ partitionKey }) => !partitionKey || `.${hostname}`.endsWith(`.${new URL(partitionKey).hostname}`),
    )
  },

  async 'api.writeCookies'({ url, allowOrigins, cookies }, client) {
    admit(client, url, allowOrigins)
    // With the call's URL, the browser drops each cookie that this site may not set, as it does for a page.
    for (const cookie of cookies) await Promise.allSettled([addCookie({ ...cookie, url })])
  },
}
