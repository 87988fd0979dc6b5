/**
 * Chrome keeps one locale and one time zone for each process, and may put a frame of ours into a process that shows
 * the same site in one of the person's tabs. They must not see ours, so such a frame gives them up, and refuses steps.
 */
import { RidealongError, toWireError } from '../../../framework/shared/errors.ts'
import { Queue } from '../../../framework/shared/queue.ts'
import type { DebuggerSession } from '../debugger/debugger.ts'
import { type OwnedTab, TOP_FRAME } from '../tabs/owned-tab.ts'
import { addTabHooks, findTab } from '../tabs/tabs.ts'

interface Watch {
  locale?: string
  timezoneId?: string
  sessions(): DebuggerSession[]
  withdraw(session: DebuggerSession): Promise<unknown>
}

interface Frame {
  frameId: number
  processId: number
  documentId: string
  url: string
}

const watches = new Map<OwnedTab, Watch>()
/** The tabs that each process has been seen to serve. */
const served = new Map<number, Set<number>>()
const checks = new Queue()

async function framesOf(tabId: number): Promise<Frame[]> {
  // A tab may close meanwhile.
  return ((await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? []) as Frame[]
}

function note(processId: number, tabId: number): void {
  served.set(processId, (served.get(processId) ?? new Set<number>()).add(tabId))
}

async function isShared(tab: OwnedTab, { locale, timezoneId }: Watch, processId: number): Promise<boolean> {
  for (const id of served.get(processId) ?? []) {
    const other = findTab(id)
    const watch = other && watches.get(other)
    const isAlike = watch && watch.locale === locale && watch.timezoneId === timezoneId
    // A popup of the same run is watched a moment after it has come.
    if (isAlike || (other?.client === tab.client && !watch)) continue
    if ((await framesOf(id)).some((frame) => frame.processId === processId)) return true
  }
  return false
}

async function withdrawFrom(tab: OwnedTab, watch: Watch, frame: Frame): Promise<void> {
  const { origin } = new URL(frame.url)
  const error = new RidealongError(
    'Unsupported',
    `${frame.frameId === TOP_FRAME ? 'the page' : 'the frame'} of ${origin} cannot have this test's \`timezoneId\` or \`locale\``,
    'It shares its process with another tab of this browser, which would get them too.',
    "Close the other tabs that show that site, or use browser: 'launch'.",
  )
  tab.refusals.set(frame.documentId, error)
  if (frame.frameId === TOP_FRAME) tab.emit('failure', toWireError(error))
  const documents = watch.sessions().filter(({ type }) => type === 'page' || type === 'iframe')
  const withdraw = async (session: DebuggerSession): Promise<void> => {
    const { targetInfo } = await session.send<{ targetInfo: { url: string } }>('Target.getTargetInfo')
    if (URL.parse(targetInfo.url)?.origin === origin) await watch.withdraw(session)
  }
  await Promise.allSettled(documents.map(withdraw))
}

async function check(): Promise<void> {
  for (const [tab, watch] of watches) {
    for (const frame of await framesOf(tab.id)) {
      if (tab.refusals.has(frame.documentId) || !/^https?:/.test(tab.shownUrl(frame.url))) continue
      if (await isShared(tab, watch, frame.processId)) void withdrawFrom(tab, watch, frame)
    }
  }
}

function onCommitted({ processId, tabId }: { processId: number; tabId: number }): void {
  note(processId, tabId)
  if (served.get(processId)!.size > 1) void checks.run(check)
}

export async function watchSharing(tab: OwnedTab, watch: Watch): Promise<void> {
  if (tab.closedBecause !== undefined) return
  watches.set(tab, watch)
  await checks.run(async () => {
    if (!chrome.webNavigation.onCommitted.hasListener(onCommitted)) {
      chrome.webNavigation.onCommitted.addListener(onCommitted)
      const noteAll = async ({ id = -1 }: chrome.tabs.Tab): Promise<void> => {
        for (const { processId } of await framesOf(id)) note(processId, id)
      }
      await Promise.all((await chrome.tabs.query({})).map(noteAll))
    }
    await check()
  })
}

addTabHooks({
  released(tab) {
    if (!watches.delete(tab) || watches.size > 0) return
    chrome.webNavigation.onCommitted.removeListener(onCommitted)
    served.clear()
  },
})
