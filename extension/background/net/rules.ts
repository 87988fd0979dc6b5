/** Turns a tab's stubs, blocks and overrides into session rules of declarativeNetRequest, for that tab. */
import { messageOf, RidealongError } from '../../../framework/shared/errors.ts'
import { UNCACHED } from '../../../framework/shared/protocol/net/uncached.ts'
import type { UrlFilter, WireRule } from '../../../framework/shared/protocol/net/wire.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { newRuleId } from '../tabs/rule-ids.ts'
import { addTabHooks } from '../tabs/tabs.ts'

type BrowserRule = Omit<chrome.declarativeNetRequest.Rule, 'id'>
type Condition = chrome.declarativeNetRequest.RuleCondition
type Types = NonNullable<Condition['resourceTypes']>

/** Of the rules that redirect, block or allow, only the highest applies. Header rules apply unless an allow is above. */
const PRIORITY = { query: 1, block: 100_000, divert: 100_000, pass: 200_000, headers: 300_000 }
const LOCAL = ['localhost', '127.0.0.1']
const METHODS = ['connect', 'delete', 'get', 'head', 'options', 'patch', 'post', 'put']

const installed = new WeakMap<OwnedTab, number[]>()

export async function setRules(tab: OwnedTab, rules: WireRule[], gateway: string | undefined): Promise<void> {
  const each = await Promise.all(rules.map((rule, index) => translate(rule, index, gateway)))
  const translated = each.flat()
  const detours = new Set(each.filter((_, index) => rules[index]!.action === 'divert').flat())
  const ours: Condition[] = [{ urlFilter: `|${new URL(tab.client.blankUrl).origin}/` }]
  if (gateway) ours.push({ requestDomains: [gateway.replace(/:\d+$/, '')] })
  for (const condition of rules.length > 0 ? ours : []) {
    translated.push({
      priority: PRIORITY.pass,
      action: { type: 'allow' },
      condition: { ...condition, resourceTypes: allTypes() },
    })
  }
  if (tab.closedBecause !== undefined) return
  const within = (rule: BrowserRule, where: Condition): chrome.declarativeNetRequest.Rule => ({
    ...rule,
    id: newRuleId(),
    condition: { ...rule.condition, ...where },
  })
  const unpaused = new Set(each.filter((_, index) => 'unpaused' in rules[index]!).flat())
  const addRules = translated.map((rule) =>
    within(rule, { tabIds: [tab.id], ...(unpaused.has(rule) && { resourceTypes: ['websocket'] }) }),
  )
  // A service worker fetches outside any tab. In a person's browser it does so for their tabs too.
  if (tab.client.throwaway) {
    const outside = { tabIds: [chrome.tabs.TAB_ID_NONE], excludedInitiatorDomains: [chrome.runtime.id] }
    addRules.push(...translated.filter((rule) => !detours.has(rule)).map((rule) => within(rule, outside)))
  }
  const before = installed.get(tab) ?? []
  // Both sets are on record until the change is through, in case it fails or the tab closes meanwhile.
  installed.set(tab, [...before, ...addRules.map(({ id }) => id)])
  try {
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: before, addRules })
  } catch (error) {
    throw new RidealongError('InvalidArgument', 'the browser refuses a rule for this page’s traffic', messageOf(error))
  }
  installed.set(
    tab,
    addRules.map(({ id }) => id),
  )
}

function allTypes(): Types {
  return Object.values(chrome.declarativeNetRequest.ResourceType)
}

async function isSupported(
  regex: string | undefined,
  { ignoreCase }: UrlFilter,
  requireCapturing: boolean,
): Promise<boolean> {
  if (regex === undefined || /[^ -~]/.test(regex)) return false
  return (
    await chrome.declarativeNetRequest.isRegexSupported({ regex, isCaseSensitive: !ignoreCase, requireCapturing })
  ).isSupported
}

async function conditionOf({ filter, method, action }: WireRule): Promise<Condition | undefined> {
  const lower = method?.toLowerCase()
  const requestMethods = (lower && [METHODS.includes(lower) ? lower : 'other']) as Condition['requestMethods']
  const common = { isUrlFilterCaseSensitive: !filter.ignoreCase, requestMethods, resourceTypes: allTypes() }
  const diverts = action === 'divert'
  if (await isSupported(filter.regex, filter, diverts)) return { ...common, regexFilter: filter.regex }
  // To divert too much does no harm, since the gateway sends back what no rule is for.
  if (diverts)
    return (await isSupported(filter.tail, filter, true)) ? { ...common, regexFilter: filter.tail } : undefined
  if (filter.plain) return { ...common, urlFilter: filter.plain }
  throw new RidealongError(
    'InvalidArgument',
    `the browser cannot apply ${filter.label} to documents and assets`,
    'It takes only short patterns, with no lookaround or back-reference. Write a glob, or split it in several.',
  )
}

function headerChange([header, value]: [string, string | null]): chrome.declarativeNetRequest.ModifyHeaderInfo {
  return value === null ? { header, operation: 'remove' } : { header, operation: 'set', value }
}

async function translate(rule: WireRule, index: number, gateway: string | undefined): Promise<BrowserRule[]> {
  const condition = await conditionOf(rule)
  if (!condition) return []
  const make = (action: BrowserRule['action'], more?: Condition): BrowserRule => ({
    priority: PRIORITY[rule.action] + index,
    action,
    condition: { ...condition, ...more },
  })
  if (rule.action === 'block') return [make({ type: 'block' })]
  if (rule.action === 'pass') return [make({ type: 'allow' })]
  if (rule.action === 'headers') {
    const responseHeaders = rule.responseHeaders?.map(headerChange)
    // The answer to a changed request must not be stored for those that are not.
    const requestHeaders = [...rule.headers.map(headerChange), headerChange([...UNCACHED])]
    return [make({ type: 'modifyHeaders', requestHeaders, responseHeaders })]
  }
  if (rule.action === 'query') {
    const removeParams = rule.query.flatMap(([key, value]) => (value === null ? key : []))
    const addOrReplaceParams = rule.query.flatMap(([key, value]) => (value === null ? [] : { key, value }))
    return [
      make({ type: 'redirect', redirect: { transform: { queryTransform: { removeParams, addOrReplaceParams } } } }),
    ]
  }

  const divert: BrowserRule['action'] = { type: 'redirect', redirect: { regexSubstitution: `http://${gateway}/\\0` } }
  const inner = rule.types.filter((type) => type !== 'main_frame') as Types
  const made = rule.types.includes('main_frame') ? [make(divert, { resourceTypes: ['main_frame'] })] : []
  if (inner.length === 0) return made
  made.push(make(divert, { resourceTypes: inner, initiatorDomains: LOCAL }))
  const exact = condition.regexFilter === rule.filter.regex
  if (!rule.elsewhere || !(exact || rule.filter.plain)) return made
  const action: BrowserRule['action'] =
    rule.elsewhere === 'block' ? { type: 'block' } : { type: 'redirect', redirect: { url: rule.elsewhere } }
  // Neither a frame nor a script's own request may be redirected to a `data:` URL.
  const types =
    rule.elsewhere === 'block' ? inner : inner.filter((type) => type !== 'sub_frame' && type !== 'xmlhttprequest')
  const where = exact ? {} : { regexFilter: undefined, urlFilter: rule.filter.plain }
  return types.length > 0
    ? [...made, make(action, { ...where, resourceTypes: types, excludedInitiatorDomains: LOCAL })]
    : made
}

addTabHooks({
  async released(tab) {
    const removeRuleIds = installed.get(tab) ?? []
    if (removeRuleIds.length > 0) await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds })
  },
})
