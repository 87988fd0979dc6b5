/** Opens the windows that have stand-ins, and carries what an opener and its popup say to each other. */
import { RidealongError } from '../../../framework/shared/errors.ts'
import {
  windowCommandSchema,
  type WindowCommand,
  type WindowUpdate,
} from '../../../framework/shared/protocol/commands/popup.ts'
import { FOREVER } from '../../../framework/shared/signal.ts'
import { OPENER, SELF } from '../../shared/world-keys.ts'
import { allowsForm, sandboxAllows } from '../documents/content-policies.ts'
import type { DocumentPort } from '../documents/document-port.ts'
import { onDocumentMessage } from '../documents/documents.ts'
import { configureTab } from '../tabs/marking.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { addTabHooks } from '../tabs/tabs.ts'
import { closeTab } from '../windows/windows.ts'
import { cutsOpener } from './opener-policy.ts'
import { isReachable, showPad, navigatePopup } from './popup-navigation.ts'

type Opening = Extract<WindowCommand, { do: 'open' }>

/** A frame, and the key by which its document knows the other end. */
interface End {
  tab: OwnedTab
  frame: number
  key: string
}

interface Pair {
  opener: End
  origin: string
  opening: Opening
  hasOpener: boolean
  /** By a `Cross-Origin-Opener-Policy`. To each, the other is then closed. */
  isCut?: true
  popup?: End
  /** What the opener has asked for so far. It starts when the window is there. */
  queue: Promise<unknown>
  begin(): void
}

/** A page that opens windows in a loop must not bury the user's screen. */
const MAX_POPUPS = 20

const pairs = new Map<number, Pair>()
let lastRequest = 0

function emit({ tab, frame, key }: End, update: WindowUpdate): void {
  tab.portOf(frame)?.post({ toPage: 'windowUpdate', args: { key, update } })
}

/** Keeps the document at `to` told of where `from` is, as far as its origin may know. */
function keepTold(pair: Pair, to: () => End, from: End): void {
  let told: { port: DocumentPort; json: string } | undefined
  function report(): string | undefined {
    const [port, other] = [to().tab.portOf(to().frame), from.tab.portOf(from.frame)]
    const closed = pair.isCut ?? from.tab.closedBecause !== undefined
    if (port?.hello && (other || closed)) {
      const mayRead = !closed && other?.origin === port.origin && port.origin !== 'null'
      const update = { closed, href: mayRead ? from.tab.shownUrl(from.tab.frames.get(from.frame)!.url) : null }
      const json = JSON.stringify([update, to().key])
      if (told?.port !== port || told.json !== json) emit(to(), update)
      told = { port, json }
    }
    return from.tab.closedBecause ?? to().tab.closedBecause
  }
  for (const { tab } of [to(), from]) void tab.changed.until(report, Date.now() + FOREVER)
}

async function cutByPolicy(pair: Pair, popup: OwnedTab): Promise<void> {
  const isDecided = (): true | undefined =>
    popup.closedBecause !== undefined || cutsOpener(pair.opener.tab, popup) || undefined
  await popup.changed.until(isDecided, Date.now() + FOREVER)
  if (popup.closedBecause !== undefined) return
  Object.assign(pair, { isCut: true, hasOpener: false })
  popup.changed.notify()
  await Promise.allSettled([configureTab(popup, { opened: {} })])
}

function request(opener: End, origin: string, opening: Opening): void {
  const hasOpener = opening.session !== undefined
  const own = [...pairs.values()].filter((pair) => pair.opener.tab.client === opener.tab.client)
  // An earlier document of this tab may have opened a window of that name.
  const namesake = own.find(
    (pair) => pair.opener.tab === opener.tab && pair.hasOpener && pair.opening.name === opening.name,
  )
  if (opening.name && hasOpener && namesake) {
    namesake.opener = opener
    opener.tab.changed.notify()
    return onWindowCommand(namesake, origin, { do: 'go', destination: opening.destination })
  }
  if (own.length >= MAX_POPUPS || !isReachable(opening.destination.url, origin))
    return emit(opener, { closed: true, href: null })
  const { promise: queue, resolve: begin } = Promise.withResolvers<void>()
  pairs.set(++lastRequest, { opener, origin, opening, hasOpener, queue, begin })
  opener.tab.emit('popup', { request: lastRequest, width: opening.width, height: opening.height })
}

export function hasStandIns(tab: OwnedTab): boolean {
  return [...pairs.values()].some(({ opener, popup, hasOpener }) => hasOpener && [opener.tab, popup?.tab].includes(tab))
}

export async function startPopup(tab: OwnedTab, id: number): Promise<void> {
  const pair = pairs.get(id)
  if (!pair || pair.popup || pair.opener.tab.client !== tab.client)
    throw new RidealongError('TabNotOwned', 'no page of this run has asked for such a window')
  const popup = (pair.popup = { tab, frame: TOP_FRAME, key: OPENER })
  const { origin, opening } = pair
  try {
    await configureTab(tab, { opened: { by: pair.hasOpener ? origin : undefined } })
    void cutByPolicy(pair, tab)
    if (opening.session) keepTold(pair, () => pair.opener, popup)
    if (pair.hasOpener) keepTold(pair, () => popup, pair.opener)
    await showPad(tab, opening.destination.pad, origin, { name: opening.name, session: opening.session ?? [] })
    if (opening.destination.url === 'about:blank') return
    // A page that fails to load is still a page, and says why at its first step.
    await Promise.allSettled([navigatePopup(tab, opening.destination, origin)])
  } finally {
    pair.begin()
  }
}

/** The checks that the browser makes between real windows, by origins that the page cannot forge. */
function deliver(to: End, origin: string, command: WindowCommand): void {
  const port = to.tab.portOf(to.frame)
  if (command.do === 'post' && ['*', port?.origin].includes(command.targetOrigin))
    emit(to, { data: command.data, origin })
  if (port?.origin !== origin || origin === 'null') return
  if (command.do === 'reach') emit(to, command)
  if (command.do === 'write' && to.tab.frames.get(to.frame)?.url === to.tab.pad) {
    port.post({ toPage: 'setContent', args: command.html })
    port.post({ toPage: 'mirrored', args: command.isLive })
  }
}

async function go(to: End, origin: string, { destination }: Extract<WindowCommand, { do: 'go' }>): Promise<void> {
  if (!isReachable(destination.url, origin) || destination.url === 'about:blank') return
  if (to.frame === TOP_FRAME) return navigatePopup(to.tab, destination, origin)
  const port = to.tab.portOf(to.frame)
  if (port?.origin === origin) port.post({ depart: destination })
}

/** What an opener does to its popup. */
function onWindowCommand(pair: Pair, origin: string, command: WindowCommand): void {
  if (pair.isCut) return
  if (command.do === 'disown') return void (pair.hasOpener = false)
  if (command.do === 'close' && pair.popup) return void closeTab(pair.popup.tab, 'its opener closed it')
  const step = async (): Promise<void> => {
    const popup = pair.popup!
    await popup.tab.until(() => popup.tab.portOf(TOP_FRAME)?.hello, Date.now() + 1000)
    if (command.do === 'close') await closeTab(popup.tab, 'its opener closed it')
    else await (command.do === 'go' ? go(popup, origin, command) : deliver(popup, origin, command))
  }
  // As between real windows, one hears nothing of what fails in the other.
  pair.queue = Promise.allSettled([pair.queue.then(step)])
}

onDocumentMessage('toWindow', (message: { key?: unknown; command?: unknown } | undefined, tab, port) => {
  const command = windowCommandSchema.safeParse(message?.command).data
  const key = message?.key
  if (!command || typeof key !== 'string') return
  const asker = { tab, frame: port.frameId, key }
  const isForbidden = 'destination' in command && !allowsForm(tab, port, command.destination)
  if (command.do === 'open') {
    // Only a sandboxed page has to wait, so that what any other does next finds its window.
    const decide = (isAllowed: boolean): void =>
      isAllowed ? request(asker, port.origin, command) : emit(asker, { closed: true, href: null })
    if (isForbidden || !command.sandbox) return decide(!isForbidden)
    return void sandboxAllows(tab, port, command.sandbox, 'allow-popups').then(decide)
  }
  if (isForbidden) return
  for (const pair of pairs.values()) {
    const { opener, popup } = pair
    if (opener.tab === tab && opener.frame === port.frameId && opener.key === key)
      return onWindowCommand(pair, port.origin, command)
    if (popup?.tab !== tab || port.frameId !== TOP_FRAME) continue
    if (key === SELF && command.do === 'close') void closeTab(tab, 'the page closed itself')
    if (key !== OPENER || !pair.hasOpener) continue
    if (command.do === 'go') void Promise.allSettled([go(opener, port.origin, command)])
    else if (command.do !== 'write') deliver(opener, port.origin, command)
  }
})

addTabHooks({
  released(tab) {
    for (const [id, { opener, popup }] of pairs) {
      if (popup ? popup.tab === tab : opener.tab.client.gone) pairs.delete(id)
      // The opener may have closed just after asking, and its window is then still on its way.
      else if (!popup && opener.tab === tab) setTimeout(() => pairs.get(id)?.popup ?? pairs.delete(id), 10_000)
    }
  },
})
