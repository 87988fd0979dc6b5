let lastId = 0

/** An id for a session rule of declarativeNetRequest. The worker removes all such rules when it starts. */
export function newRuleId(): number {
  return ++lastId
}

export async function removeAllRules(): Promise<void> {
  const rules = await chrome.declarativeNetRequest.getSessionRules()
  if (rules.length > 0)
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: rules.map((rule) => rule.id) })
}
