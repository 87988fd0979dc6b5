/** The ways in which device events get into a page. */
import { osRoute } from '../../mac/os-input.ts'
import type { Acted } from '../../protocol/commands/frame.ts'
import type { DeviceEvent } from '../../protocol/device-events.ts'
import { RidealongError } from '../../protocol/errors.ts'
import type { InputMode } from '../page-options.ts'
import type { Tab } from '../tab.ts'

export interface Errand {
  /** Completes "could not …" in an error. */
  title: string
  timeout: number
}

export interface Route {
  /** Runs before an element is aimed at, for whatever would move it afterwards. */
  prepare?(tab: Tab, errand: Errand): Promise<unknown>
  /** Points are CSS pixels in the viewport of the top frame. */
  play(tab: Tab, events: DeviceEvent[], errand: Errand): Promise<Acted>
}

function viaDebugger(tab: Tab, events: DeviceEvent[], errand: Errand): Promise<Acted> {
  if (tab.options.allowDebugger) return tab.send('input.debugger', { events, ...errand })
  throw new RidealongError(
    'InvalidOption',
    `could not ${errand.title} with \`input: 'debugger'\``,
    '`allowDebugger` is false. Allow it, or use synthetic input.',
  )
}

export const ROUTES: Record<InputMode, Route> = {
  synthetic: { play: (tab, events, errand) => tab.inFrame('input.play', { query: [], ...errand }, { events }) },
  debugger: { prepare: (tab, errand) => viaDebugger(tab, [], errand), play: viaDebugger },
  os: osRoute,
}
