/** Trusted input, through `chrome.debugger`. */
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import {
  type DeviceEvent,
  isPointerInput,
  type PointerInput,
} from '../../../framework/shared/protocol/device-events.ts'
import { CUT_OFF } from '../debugger/attachment.ts'
import { type DebuggerHold, hasDebugger, holdDebugger } from '../debugger/debugger.ts'
import { unresponsive } from '../documents/document-port.ts'
import { type FrameHop, withFramePath } from '../documents/frame-routing.ts'
import { type OwnedTab, TOP_FRAME } from '../tabs/owned-tab.ts'
import { toDevtools } from './devtools-events.ts'
import { returningFocus } from './focus-return.ts'
import { deliver } from './frame-messages.ts'
import { guarded } from './guarded.ts'

/** How long Chrome gets to hand over a drag that the page has started. */
const DRAG_MS = 1000
/** Attaching may take longer than a step with a short timeout has. */
const ATTACH_MS = 15_000

/** Left alone, Chrome would hand a drag to the system, which follows the user's own mouse. */
const drags = new WeakMap<OwnedTab, { data: unknown; at?: PointerInput }>()
/** Each lasts as long as its tab, since every attach and detach moves the browser's bar. */
const holds = new WeakMap<OwnedTab, Promise<DebuggerHold>>()

function attach(tab: OwnedTab): Promise<DebuggerHold> {
  return holdDebugger(tab, {
    purpose: "`input: 'debugger'`",
    passive: true,
    setUp: (root) =>
      Promise.all([
        // A covered window draws no frames, without which Chrome holds mouse events back.
        root.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
        root.send('Input.setInterceptDrags', { enabled: true }),
      ]),
    onEvent(_root, method, { data }: { data: unknown }) {
      if (method !== 'Input.dragIntercepted') return
      drags.set(tab, { data })
      tab.changed.notify()
    },
  })
}

function prepare(tab: OwnedTab): Promise<DebuggerHold> {
  const hold = holds.get(tab) ?? attach(tab)
  holds.set(tab, hold)
  hold.catch(() => holds.delete(tab))
  return hold
}

async function sendDebugger(tab: OwnedTab, method: string, params: Record<string, unknown>): Promise<void> {
  try {
    await (await prepare(tab)).send(method, params)
  } catch (error) {
    // A password manager answers the focus with a frame, which costs the tab its debugger for a moment.
    if (!hasDebugger(tab) || !CUT_OFF.test(String(error))) throw error
    // An event that was being handled has reached the page. One that was refused has not.
    if (!String(error).includes('Detached while')) await (await prepare(tab)).send(method, params)
  }
}

async function drag(tab: OwnedTab, type: string, { x, y, modifiers }: PointerInput): Promise<void> {
  await sendDebugger(tab, 'Input.dispatchDragEvent', { type, x, y, modifiers, data: drags.get(tab)?.data })
  if (type === 'drop' || type === 'dragCancel') drags.delete(tab)
}

async function send(tab: OwnedTab, event: DeviceEvent): Promise<void> {
  const held = drags.get(tab)
  if (held && isPointerInput(event)) {
    if (!held.at) await drag(tab, 'dragEnter', event)
    held.at = event
    await drag(tab, event.type === 'up' ? 'drop' : 'dragOver', event)
  } else if (held?.at && event.type === 'keydown' && event.key === 'Escape') await drag(tab, 'dragCancel', held.at)
  else await sendDebugger(tab, ...toDevtools(event))
}

async function inTime(work: Promise<unknown>, target: FrameHop['target']): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const tooLate = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(unresponsive(target)), target.timeout)
  })
  await Promise.race([work, tooLate]).finally(() => clearTimeout(timer))
}

async function sendAll(tab: OwnedTab, top: FrameHop, events: DeviceEvent[]): Promise<void> {
  let unanswered: Promise<void> | undefined
  for (const [i, event] of events.entries()) {
    // Chrome would route the event into a frame that the run may not act on.
    const probes = tab.allowOrigins && tab.frames.size > 1
    if (probes && event.type !== 'move' && event.type !== 'keyup') {
      await deliver(tab, TOP_FRAME, [], { type: 'probe', event })
    }
    const sent = Promise.all([unanswered, send(tab, event)]).then(() => undefined)
    const next = events[i + 1]
    // A release that waited for the answer to its press would leave the page a frame in which to shift.
    unanswered = event.type === 'down' && next?.type === 'up' && next.atOnce && !probes ? sent : undefined
    if (!unanswered) await inTime(sent, top.target)
  }
}

async function playGuarded(tab: OwnedTab, top: FrameHop, events: DeviceEvent[]): Promise<ActionResult> {
  const play = (): Promise<void> => sendAll(tab, top, events)
  const { secret, dragging } = await guarded(tab, top, { isPointer: events.some(isPointerInput) }, () =>
    events.some(({ type }) => type === 'down') ? returningFocus(tab, play) : play(),
  )
  const last = events.at(-1)
  if (last?.type === 'move' && dragging) {
    if (await tab.until(() => drags.get(tab), Date.now() + DRAG_MS)) await sendAll(tab, top, [last])
  }
  return { secret }
}

/** Each move with a button down may start a drag, which has to be known before the next event. */
function untilDragMoves(events: DeviceEvent[]): DeviceEvent[][] {
  const parts: DeviceEvent[][] = [[]]
  for (const event of events) {
    parts.at(-1)?.push(event)
    if (event.type === 'move' && event.buttons) parts.push([])
  }
  return parts.filter((part) => part.length > 0)
}

export async function playTrusted(
  tab: OwnedTab,
  { events, title, timeout }: Params<'input.debugger'>,
): Promise<ActionResult> {
  const actionResult: ActionResult = {}
  const target = { tab: tab.id, query: [], title, timeout }
  await withFramePath(tab, target, () => inTime(prepare(tab), { ...target, timeout: Math.max(timeout, ATTACH_MS) }))
  for (const part of untilDragMoves(events)) {
    const { secret } = await withFramePath(tab, target, ({ last }) => playGuarded(tab, last, part))
    actionResult.secret ||= secret
  }
  return actionResult
}
