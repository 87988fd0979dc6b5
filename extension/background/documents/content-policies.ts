/** What Chrome would forbid a document, for the windows and dialogs that we make in its place. */
import { isAllowedOrigin } from '../../../framework/shared/origins.ts'
import type { PopupNavigation, SandboxClue } from '../../../framework/shared/protocol/commands/popup.ts'
import type { WireReport } from '../../../framework/shared/protocol/net/wire.ts'
import { pause } from '../../../framework/shared/signal.ts'
import { type OwnedTab, TOP_FRAME } from '../tabs/owned-tab.ts'
import type { DocumentPort } from './document-port.ts'

/** A parent cannot answer while a frame in its own process stands still for a dialog. */
const PARENT_MS = 2000

/** The URL of each request for a document that is under way, and the policies of each document by its URL. */
const seen = new WeakMap<OwnedTab, { loading: Map<string, string>; policies: Map<string, string[]> }>()

const bare = (url: string): string => url.split('#')[0]!

export function noticeContentPolicy(tab: OwnedTab, report: WireReport): void {
  const { loading, policies } = seen.get(tab) ?? {
    loading: new Map<string, string>(),
    policies: new Map<string, string[]>(),
  }
  seen.set(tab, { loading, policies })
  if (report.is === 'start' && report.type.endsWith('_frame')) loading.set(report.id, bare(report.url))
  const url = loading.get(report.id)
  if (report.is === 'end') loading.delete(report.id)
  if (url === undefined || report.is !== 'response') return
  const headers = report.response.headers.filter(([name]) => name.toLowerCase() === 'content-security-policy')
  if (headers.length === 0) policies.delete(url)
  else
    policies.set(
      url,
      headers.flatMap(([, value]) => value.split(',')),
    )
}

/** The values of a directive, in each policy that has it. A document that no server sent has its parent's. */
function directive(tab: OwnedTab, port: DocumentPort, name: string, more: string[] = []): string[][] {
  const parent = tab.portOf(tab.frames.get(port.frameId)?.parent ?? -1)
  if (parent && !port.url.startsWith('http')) return directive(tab, parent, name, more)
  return [...(seen.get(tab)?.policies.get(bare(port.url)) ?? []), ...more].flatMap((policy) => {
    const found = policy
      .split(';')
      .map((text) => text.trim().split(/\s+/))
      .find(([first]) => first?.toLowerCase() === name)
    return found ? [found.slice(1)] : []
  })
}

/** https://w3c.github.io/webappsec-csp/#match-url-to-source-expression */
function matchesSource(url: URL, source: string, origin: string): boolean {
  if (source === '*') return true
  if (source.toLowerCase() === "'self'") return url.origin === origin
  if (/^[a-z]+:$/i.test(source)) return url.protocol.startsWith(source.toLowerCase().slice(0, -1))
  const [, host = '', path = '/'] = /^((?:[a-z]+:\/\/)?[^/]+)(\/.*)?$/i.exec(source) ?? []
  const isOnPath = path.endsWith('/') ? url.pathname.startsWith(path) : url.pathname === path
  return isOnPath && isAllowedOrigin(url.href, [host.replace(/^http:\/\//, '')])
}

export function allowsForm(tab: OwnedTab, port: DocumentPort, { url, formPolicies }: PopupNavigation): boolean {
  const action = URL.parse(url)
  if (!formPolicies || !action) return true
  return directive(tab, port, 'form-action', formPolicies).every((sources) =>
    sources.some((source) => matchesSource(action, source, port.origin)),
  )
}

interface FrameOwner {
  contentWindow: unknown
  getAttribute(name: string): string | null
}

/** Runs in the content script's world. */
function sandboxOfChild(index: number): string | null {
  const page = globalThis as unknown as {
    frames: unknown[]
    document: { querySelectorAll(tag: string): Iterable<FrameOwner> }
  }
  const owner = [...page.document.querySelectorAll('iframe')].find((each) => each.contentWindow === page.frames[index])
  return owner?.getAttribute('sandbox') ?? null
}

async function attributeOf(
  tab: OwnedTab,
  port: DocumentPort,
  { attribute, index }: SandboxClue,
): Promise<string | null> {
  if (attribute !== undefined || port.frameId === TOP_FRAME) return attribute ?? null
  const frame = await chrome.webNavigation.getFrame({ tabId: tab.id, frameId: port.frameId })
  const target = { tabId: tab.id, frameIds: [frame!.parentFrameId] }
  const [first] = await chrome.scripting.executeScript({
    target,
    func: sandboxOfChild,
    args: [index],
    injectImmediately: true,
  })
  return first?.result ?? null
}

/** Whether a sandboxed document has `token`, such as `allow-popups`, from both its iframe and its own policies. */
export async function sandboxAllows(
  tab: OwnedTab,
  port: DocumentPort,
  clue: SandboxClue,
  token: string,
): Promise<boolean> {
  // If its frame has gone meanwhile, so has the need.
  const attribute = await Promise.race([attributeOf(tab, port, clue).catch(() => null), pause(PARENT_MS)])
  const lists = [...directive(tab, port, 'sandbox'), ...(typeof attribute === 'string' ? [attribute.split(/\s+/)] : [])]
  return lists.every((tokens) => tokens.some((given) => given.toLowerCase() === token))
}
