/** Answers the input engines in our tabs. */
import { toWireError } from '../../../framework/shared/errors.ts'
import type { ClipboardContents, InputRequest, InputRequests } from '../../shared/input-calls.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { allTabs, findTab } from '../tabs/tabs.ts'
import { deliver } from './frame-messages.ts'

interface Sender {
  tab: OwnedTab
  frame: number
  documentId: string
}

type Answers = {
  [Name in keyof InputRequests]: (
    params: Parameters<InputRequests[Name]>[0],
    sender: Sender,
  ) => ReturnType<InputRequests[Name]> | Promise<ReturnType<InputRequests[Name]>>
}

const STYLES_MS = 2000

/** By the name that the pages of one context share. */
const clipboards = new Map<string | undefined, ClipboardContents>()

function writeClipboard(contents: ClipboardContents, { tab }: Sender): void {
  const inUse = new Set(allTabs().map(({ settings }) => settings.input?.clipboard))
  for (const name of clipboards.keys()) if (!inUse.has(name)) clipboards.delete(name)
  clipboards.set(tab.settings.input?.clipboard, contents)
}

/** The page has loaded this sheet already. It is fetched again without cookies, and its text stays out of the page's reach. */
async function fetchStyles(url: string, { tab, frame }: Sender): Promise<string> {
  // A secure page could not have loaded it, and is not to reach plain HTTP through us.
  if (!url.startsWith('https:') && tab.frames.get(frame)?.url.startsWith('https:')) return ''
  const response = await fetch(url, {
    credentials: 'omit',
    cache: 'force-cache',
    signal: AbortSignal.timeout(STYLES_MS),
  })
  return response.ok && response.headers.get('content-type')?.startsWith('text/css') ? response.text() : ''
}

const answers: Answers = {
  sendToChild: ({ ref, message }, { tab, frame }) =>
    deliver(tab, frame, [{ by: 'ref', ref }, { by: 'frame' }], message),
  sendToParent: (message, { tab, frame }) => deliver(tab, tab.frames.get(frame)?.parent ?? 0, [], message),
  readClipboard: (_none, { tab }) => clipboards.get(tab.settings.input?.clipboard) ?? {},
  writeClipboard,
  fetchStyles,
  insertStyles: (styles, { tab, documentId }) =>
    chrome.scripting.insertCSS({ target: { tabId: tab.id, documentIds: [documentId] }, ...styles }),
  fileChooserOpened: (chooser, { tab, frame }) => tab.emit('fileChooser', { ...chooser, frame }),
}

export function answerInputRequests(): void {
  chrome.runtime.onMessage.addListener(({ input, params }: InputRequest, from, respond) => {
    const tab = findTab(from.tab?.id)
    const { frameId: frame, documentId } = from
    if (!tab || frame === undefined || documentId === undefined || !Object.hasOwn(answers, input)) return false
    new Promise((resolve) => resolve(answers[input](params as never, { tab, frame, documentId }))).then(
      (result) => respond({ result }),
      (error: unknown) => respond({ error: toWireError(error) }),
    )
    return true
  })
}
