import { dialogRequestSchema, type DialogAnswer } from '../../../framework/shared/protocol/commands/dialog.ts'
import { sandboxClueSchema } from '../../../framework/shared/protocol/commands/popup.ts'
import { sandboxAllows } from '../documents/content-policies.ts'
import { onSyncRequest } from '../documents/sync-requests.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks } from '../tabs/tabs.ts'

const open = new Map<number, { tab: OwnedTab; resolve(answer?: DialogAnswer): void }>()
let lastId = 0

export function answerDialog(tab: OwnedTab, id: number, answer?: DialogAnswer): void {
  const dialog = open.get(id)
  if (dialog?.tab === tab && open.delete(id)) dialog.resolve(answer)
}

onSyncRequest('dialog', async (data: { sandbox?: unknown } | undefined, tab, port, by) => {
  const request = dialogRequestSchema.safeParse(data).data
  // To accept a dialog is to act on its page.
  if (!request || !tab.allowsDocument(port)) return undefined
  const sandbox = sandboxClueSchema.safeParse(data?.sandbox).data
  if (sandbox && !(await sandboxAllows(tab, port, sandbox, 'allow-modals'))) return undefined
  const id = ++lastId
  tab.emit('dialog', { ...request, id, waits: by !== undefined })
  return by && new Promise((resolve) => open.set(id, { tab, resolve }))
})

addTabHooks({
  released(tab) {
    for (const id of open.keys()) answerDialog(tab, id)
  },
})
