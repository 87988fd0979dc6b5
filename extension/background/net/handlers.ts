import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import type { netCommands } from '../../../framework/shared/protocol/commands/net.ts'
import { describeResponse } from '../../../framework/shared/protocol/net/body-reading.ts'
import { payloadBytes } from '../../../framework/shared/protocol/net/payload.ts'
import type { WorkerHandlers } from '../hub/client.ts'
import { apiHandlers } from '../profile/api-cookies.ts'
import { tabOf } from '../tabs/tabs.ts'
import { discard } from './downloads.ts'
import { intercept } from './interception.ts'
import { resolvePaused, sendPaused } from './paused-requests.ts'
import { receivedBody, securityOf } from './received-bodies.ts'
import { setRules } from './rules.ts'

export const netHandlers: WorkerHandlers<keyof typeof netCommands | keyof typeof apiHandlers> = {
  ...apiHandlers,
  'net.rules': ({ tab, rules, gateway }, client) => setRules(tabOf(client, tab), rules, gateway),
  'net.intercept': ({ tab, plan }, client) => intercept(tabOf(client, tab), plan),
  'net.resolve': ({ tab, id, resolution }, client) => resolvePaused(tabOf(client, tab), id, resolution),
  'net.send': ({ tab, id, changes, timeout }, client) => sendPaused(tabOf(client, tab), id, changes, timeout),
  'net.security': ({ tab, url, start }, client) => securityOf(tabOf(client, tab), url, start),
  'net.body': ({ tab, url, start }, client) => receivedBody(tabOf(client, tab), url, start),
  'net.discard': ({ tab, download }, client) => discard(tabOf(client, tab), download),

  'net.obey': ({ tab, frame, orders }, client) => {
    for (const port of tabOf(client, tab).ports.values()) {
      if (port.frameId === frame) port.post({ toPage: 'net.obey', args: orders })
    }
  },

  'net.fetch': async ({ tab, request: { url, method, headers, body, withoutCookies }, cached, timeout }, client) => {
    tabOf(client, tab)
    try {
      if (!/^https?:/.test(url)) throw new Error('It is not an http or https URL.')
      const options: RequestInit = {
        method,
        headers,
        body: body && payloadBytes(body),
        credentials: withoutCookies ? 'omit' : 'include',
        signal: AbortSignal.timeout(timeout),
      }
      return await describeResponse(
        await fetch(url, cached ? { ...options, cache: 'force-cache', redirect: 'manual' } : options),
      )
    } catch (error) {
      throw new RidealongError('RequestFailed', `could not fetch ${url}`, messageOf(error))
    }
  },
}
