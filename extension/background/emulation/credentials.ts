/**
 * HTTP authentication. Chrome keeps the answer to a challenge for the whole profile, so only a launched browser gives
 * one. In a person's, a rule adds the header to the tab's own requests, and nothing is kept.
 */
import { RidealongError, toWireError } from '../../../framework/shared/errors.ts'
import type { Credentials } from '../../../framework/shared/protocol/commands/emulation.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { newRuleId } from '../tabs/rule-ids.ts'
import { addTabHooks } from '../tabs/tabs.ts'

type Challenge = chrome.webRequest.OnAuthRequiredDetails
type Answer = chrome.webRequest.BlockingResponse

const undoings = new WeakMap<OwnedTab, () => Promise<void>>()

function headerRule(tab: OwnedTab, { username, password, origin }: Credentials): chrome.declarativeNetRequest.Rule {
  const value = `Basic ${btoa(String.fromCodePoint(...new TextEncoder().encode(`${username}:${password}`)))}`
  return {
    id: newRuleId(),
    priority: 1_000_000,
    condition: {
      tabIds: [tab.id],
      urlFilter: `|${origin}/`,
      resourceTypes: Object.values(chrome.declarativeNetRequest.ResourceType),
    },
    action: { type: 'modifyHeaders', requestHeaders: [{ header: 'Authorization', operation: 'set', value }] },
  }
}

export async function setCredentials(tab: OwnedTab, credentials?: Credentials, proxy?: Credentials): Promise<void> {
  await undoings.get(tab)?.()
  const answered = new Set<string>()

  /** A second challenge means that they are wrong. */
  function once(challenge: string, { username, password }: Credentials): Answer {
    if (answered.delete(challenge)) return { cancel: true }
    answered.add(challenge)
    return { authCredentials: { username, password } }
  }

  /** To cancel gives the page the 401, where Chrome would otherwise open its dialog. */
  function answer({ requestId, url, scheme, isProxy }: Challenge): Answer {
    if (isProxy) return proxy ? once(requestId, proxy) : { cancel: tab.client.throwaway }
    const { origin } = new URL(url)
    if (!credentials || (credentials.origin ?? origin) !== origin) return { cancel: true }
    if (tab.client.throwaway) return once(requestId + url, credentials)
    if (scheme !== 'basic') {
      const summary = `${origin} asks for ${scheme} authentication, and in an attached browser \`httpCredentials\` does only Basic`
      tab.emit('failure', toWireError(new RidealongError('Unsupported', summary, "Use browser: 'launch'.")))
    }
    return { cancel: true }
  }

  const listener = (challenge: Challenge, reply?: (answer: Answer) => void): undefined => {
    reply?.(answer(challenge))
  }
  const addRules = credentials?.origin && !tab.client.throwaway ? [headerRule(tab, credentials)] : []
  if (tab.closedBecause !== undefined) return
  chrome.webRequest.onAuthRequired.addListener(listener, { urls: ['<all_urls>'], tabId: tab.id }, ['asyncBlocking'])
  undoings.set(tab, () => {
    chrome.webRequest.onAuthRequired.removeListener(listener)
    return chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: addRules.map(({ id }) => id) })
  })
  await chrome.declarativeNetRequest.updateSessionRules({ addRules })
}

addTabHooks({ released: (tab) => undoings.get(tab)?.() })
