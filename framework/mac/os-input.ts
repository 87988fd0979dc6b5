/** `input: 'os'`: a page's input from the system's own devices, through the bridge. */
import type { Errand, Route } from '../page/input/routes.ts'
import type { Tab } from '../page/tab.ts'
import type { Whereabouts } from '../protocol/commands/input.ts'
import { isPointerInput, MODIFIER_BITS, type DeviceEvent, type PointerInput } from '../protocol/device-events.ts'
import { browserWindowOf } from './browser-window.ts'
import { linkOf } from './desktop.ts'
import type { Keys, PointerStep } from './wire.ts'

function modifiersOf(bits: number): string[] {
  return Object.entries(MODIFIER_BITS).flatMap(([name, bit]) => (bits & bit ? [name] : []))
}

function pointerSteps(event: PointerInput, { origin, zoom }: Whereabouts): PointerStep[] {
  const move = { do: 'move', to: { x: origin.x + event.x * zoom, y: origin.y + event.y * zoom } } as const
  if (event.type === 'move') return [move]
  if (event.type === 'wheel') return [move, { do: 'wheel', by: { x: event.deltaX, y: event.deltaY } }]
  const { type, button, clickCount, modifiers } = event
  return [move, { do: type, button, count: Math.max(1, clickCount), modifiers: modifiersOf(modifiers) }]
}

/** The bridge never leaves a key down: it plays each press whole, inside the modifiers that the event carries. */
function keysOf(event: Exclude<DeviceEvent, PointerInput>): Keys | undefined {
  if (event.type === 'text') return { text: event.text }
  if (event.type === 'keyup' || event.key in MODIFIER_BITS) return undefined
  const isPlainText = event.text === event.key && (event.modifiers & ~MODIFIER_BITS.Shift) === 0
  return isPlainText ? { text: event.text } : { chord: [...modifiersOf(event.modifiers), event.key].join('+') }
}

/** The same process shows the user's own windows, so the page's has to be the one in front. */
async function bringForward(tab: Tab, { title, timeout }: Errand): Promise<number> {
  const link = linkOf(tab.scope)
  const how = { title, timeout: link.timeout({ timeout }) }
  const { app, ref } = await browserWindowOf(link, tab, title, how.timeout)
  const bridge = await link.bridge()
  await bridge.call('apps.activate', { window: ref }, { ...how, pid: app.pid })
  return app.pid
}

export const osRoute: Route = {
  prepare: bringForward,

  async play(tab, events, errand) {
    const link = linkOf(tab.scope)
    const how = { title: errand.title, timeout: link.timeout(errand), pid: await bringForward(tab, errand) }
    const [bridge, where] = await Promise.all([link.bridge(), tab.send('input.whereabouts', {})])
    await tab.send('input.osBegin', { isPointer: events.some(isPointerInput), ...errand })
    const playing = (async (): Promise<void> => {
      // The presses of a double click have to follow each other closely, so they go in one call.
      const steps: PointerStep[] = []
      const flush = async (): Promise<void> => {
        if (steps.length > 0) await bridge.call('pointer', { steps: steps.splice(0), requireFrontmost: true }, how)
      }
      for (const event of events) {
        const keys = isPointerInput(event) ? undefined : keysOf(event)
        if (isPointerInput(event)) steps.push(...pointerSteps(event, where))
        if (!keys) continue
        await flush()
        await bridge.call('keys', { ...keys, requireFrontmost: true }, how)
      }
      await flush()
    })()
    await Promise.allSettled([playing])
    const acted = await tab.send('input.osEnd', {})
    await playing
    return acted
  },
}
