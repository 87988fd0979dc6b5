/** Opens the windows that our pages ask for, and carries what an opener and its popup say to each other. */
import { windowDeedSchema, type WindowDeed, type WindowNews } from '../../framework/protocol/commands/popup.ts'
import { RidealongError } from '../../framework/protocol/errors.ts'
import { FOREVER } from '../../framework/protocol/signal.ts'
import { OPENER, SELF } from '../shared/world-keys.ts'
import type { DocumentPort } from './document-port.ts'
import { onDocumentMessage } from './documents.ts'
import { configureTab } from './marking.ts'
import { cutsOpener } from './opener-policy.ts'
import { TOP_FRAME, type OwnedTab } from './owned-tab.ts'
import { addTabHooks } from './tabs.ts'
import { isReachable, showPad, travel } from './trips.ts'
import { closeTab } from './windows.ts'

type Opening = Extract<WindowDeed, { do: 'open' }>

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

function tell({ tab, frame, key }: End, news: WindowNews): void {
  tab.portOf(frame)?.post({ toPage: 'windowNews', args: { key, news } })
}

/** Keeps the document at `to` told of where `from` is, as far as its origin may know. */
function keepTold(pair: Pair, to: () => End, from: End): void {
  let told: { port: DocumentPort; json: string } | undefined
  function update(): string | undefined {
    const [port, other] = [to().tab.portOf(to().frame), from.tab.portOf(from.frame)]
    const closed = pair.isCut ?? from.tab.closedBecause !== undefined
    if (port?.hello && (other || closed)) {
      const mayRead = !closed && other?.origin === port.origin && port.origin !== 'null'
      const news = { closed, href: mayRead ? from.tab.shownUrl(from.tab.frames.get(from.frame)!.url) : null }
      const json = JSON.stringify([news, to().key])
      if (told?.port !== port || told.json !== json) tell(to(), news)
      told = { port, json }
    }
    return from.tab.closedBecause ?? to().tab.closedBecause
  }
  for (const { tab } of [to(), from]) void tab.changed.until(update, Date.now() + FOREVER)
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
    return onDeed(namesake, origin, { do: 'go', trip: opening.trip })
  }
  if (own.length >= MAX_POPUPS || !isReachable(opening.trip.url, origin))
    return tell(opener, { closed: true, href: null })
  const { promise: queue, resolve: begin } = Promise.withResolvers<void>()
  pairs.set(++lastRequest, { opener, origin, opening, hasOpener, queue, begin })
  opener.tab.emit('popup', { request: lastRequest, width: opening.width, height: opening.height })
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
    await showPad(tab, opening.trip.pad, origin, { name: opening.name, session: opening.session ?? [] })
    if (opening.trip.url === 'about:blank') return
    // A page that fails to load is still a page, and says why at its first step.
    await Promise.allSettled([travel(tab, opening.trip, origin)])
  } finally {
    pair.begin()
  }
}

/** The checks that the browser makes between real windows, by origins that the page cannot forge. */
function deliver(to: End, origin: string, deed: WindowDeed): void {
  const port = to.tab.portOf(to.frame)
  if (deed.do === 'post' && ['*', port?.origin].includes(deed.targetOrigin)) tell(to, { data: deed.data, origin })
  if (port?.origin !== origin || origin === 'null') return
  if (deed.do === 'reach') tell(to, deed)
  if (deed.do === 'write' && to.tab.frames.get(to.frame)?.url === to.tab.pad)
    port.post({ toPage: 'setContent', args: deed.html })
}

async function go(to: End, origin: string, { trip }: Extract<WindowDeed, { do: 'go' }>): Promise<void> {
  if (!isReachable(trip.url, origin) || trip.url === 'about:blank') return
  if (to.frame === TOP_FRAME) return travel(to.tab, trip, origin)
  const port = to.tab.portOf(to.frame)
  if (port?.origin === origin) port.post({ depart: trip })
}

/** What an opener does to its popup. */
function onDeed(pair: Pair, origin: string, deed: WindowDeed): void {
  if (pair.isCut) return
  if (deed.do === 'disown') return void (pair.hasOpener = false)
  if (deed.do === 'close' && pair.popup) return void closeTab(pair.popup.tab, 'its opener closed it')
  const step = async (): Promise<void> => {
    const popup = pair.popup!
    await popup.tab.until(() => popup.tab.portOf(TOP_FRAME)?.hello, Date.now() + 1000)
    if (deed.do === 'close') await closeTab(popup.tab, 'its opener closed it')
    else await (deed.do === 'go' ? go(popup, origin, deed) : deliver(popup, origin, deed))
  }
  // As between real windows, one hears nothing of what fails in the other.
  pair.queue = Promise.allSettled([pair.queue.then(step)])
}

onDocumentMessage('toWindow', (message: { key?: unknown; deed?: unknown } | undefined, tab, port) => {
  const deed = windowDeedSchema.safeParse(message?.deed).data
  const key = message?.key
  if (!deed || typeof key !== 'string') return
  if (deed.do === 'open') return request({ tab, frame: port.frameId, key }, port.origin, deed)
  for (const pair of pairs.values()) {
    const { opener, popup } = pair
    if (opener.tab === tab && opener.frame === port.frameId && opener.key === key)
      return onDeed(pair, port.origin, deed)
    if (popup?.tab !== tab || port.frameId !== TOP_FRAME) continue
    if (key === SELF && deed.do === 'close') void closeTab(tab, 'the page closed itself')
    if (key !== OPENER || !pair.hasOpener) continue
    if (deed.do === 'go') void Promise.allSettled([go(opener, port.origin, deed)])
    else if (deed.do !== 'write') deliver(opener, port.origin, deed)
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
