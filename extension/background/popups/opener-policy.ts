/** https://html.spec.whatwg.org/multipage/browsers.html#check-browsing-context-group-switch-coop-value-popup */
import type { WireReport } from '../../../framework/shared/protocol/net/wire.ts'
import { noticeContentPolicy } from '../documents/content-policies.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

interface Policy {
  origin: string
  value: string
}

const NONE = 'unsafe-none'

const navigations = new WeakMap<OwnedTab, { id: string; url: string }>()
const policies = new WeakMap<OwnedTab, Policy>()

/** Notes the `Cross-Origin-Opener-Policy` of each answer to a tab's navigations, redirects included. */
export function noticeOpenerPolicy(tab: OwnedTab, report: WireReport): void {
  noticeContentPolicy(tab, report)
  if (report.is === 'start' && report.type === 'main_frame') navigations.set(tab, report)
  const navigation = navigations.get(tab)
  if (navigation?.id !== report.id || (report.is !== 'redirect' && report.is !== 'response')) return
  const { origin, protocol, hostname } = new URL(navigation.url)
  const isSecure = protocol === 'https:' || /^(?:127\.|\[::1\]$)|(?:^|\.)localhost$/.test(hostname)
  const header = report.response.headers.find(([name]) => name.toLowerCase() === 'cross-origin-opener-policy')?.[1]
  const value = isSecure && /^(?:same-origin|(?:same-origin|noopener)-allow-popups)(?=;|$)/.exec(header ?? '')?.[0]
  policies.set(tab, { origin, value: value || NONE })
  tab.changed.notify()
}

/** Whether the page that `popup` has come to, or its opener's, has the browser cut the line between them. */
export function cutsOpener(opener: OwnedTab, popup: OwnedTab): boolean {
  const [first, second] = [policies.get(opener), policies.get(popup)]
  if (!second) return false
  if (second.value === NONE) return first?.value === 'same-origin'
  return second.value.startsWith('noopener') || first?.value !== second.value || first.origin !== second.origin
}
