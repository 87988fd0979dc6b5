/** Init scripts and exposed functions. */
import { bindingCallSchema } from '../../../framework/shared/protocol/commands/scripts.ts'
import { randomToken } from '../../../framework/shared/protocol/handshake.ts'
import { HOOKS_KEY } from '../../shared/world-keys.ts'
import { onDocumentMessage } from '../documents/documents.ts'
import { onSyncRequest } from '../documents/sync-requests.ts'
import { configureTab } from '../tabs/marking.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks } from '../tabs/tabs.ts'
import { canRunUserScripts } from './evaluate.ts'

const sources = new WeakMap<OwnedTab, string>()

/** A user script is registered by URL, so it reaches personal tabs too. Only this tab's settings have the key. */
function guarded(source: string, key: string): string {
  return `if (globalThis[Symbol.for('${HOOKS_KEY}')]?.claimInit?.('${key}')) {${source}}`
}

export async function setInitScript(tab: OwnedTab, source: string): Promise<void> {
  const before = tab.settings.init
  const key = before?.key ?? randomToken()
  const registered = await canRunUserScripts()
  sources.set(tab, source)
  if (registered) {
    const script = { id: key, js: [{ code: guarded(source, key) }] }
    const where = { matches: ['<all_urls>'], allFrames: true, runAt: 'document_start', world: 'MAIN' } as const
    if (before?.registered) await chrome.userScripts.update([script])
    else await chrome.userScripts.register([{ ...script, ...where, matches: [...where.matches] }])
  }
  await configureTab(tab, { init: { key, registered } })
  if (tab.closedBecause !== undefined) await unregister(tab)
}

async function unregister({ settings: { init } }: OwnedTab): Promise<void> {
  if (init?.registered) await chrome.userScripts.unregister({ ids: [init.key] })
}

/** The documents that have had the source. They get it once, before the page's own scripts could ask. */
const served = new WeakSet<object>()

onSyncRequest('init', (_none, tab, port) => {
  // A page from a server has had the user script, and so has no need to read it.
  if (served.has(port) || (tab.settings.init?.registered && /^https?:/.test(port.url))) return undefined
  served.add(port)
  return sources.get(tab)
})

onDocumentMessage('init.refused', (_none, tab, port) => {
  const [source, init] = [sources.get(tab), tab.settings.init]
  if (source === undefined || !init) return
  if (!init.registered) return tab.emit('initRefused', { url: port.url })
  // Registered user scripts skip frames such as `about:blank`, where this is the earliest that is left.
  const target = { tabId: tab.id, documentIds: [port.documentId] }
  const js: [{ code: string }] = [{ code: guarded(source, init.key) }]
  void Promise.allSettled([chrome.userScripts.execute({ target, js, world: 'MAIN', injectImmediately: true })])
})

onDocumentMessage('binding', (data: unknown, tab, port) => {
  const call = bindingCallSchema.safeParse(data).data
  if (!call) return
  if (tab.allowsDocument(port)) return tab.emit('binding', { ...call, frame: port.frameId, document: port.documentId })
  port.post({ toPage: 'settleBinding', args: { id: call.id, error: `${port.origin} is not in allowOrigins` } })
})

addTabHooks({ released: unregister })
