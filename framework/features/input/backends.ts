import type { InputMode } from '../../core/options/page-options.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import { RidealongError } from '../../shared/errors.ts'
/** The ways in which device events get into a page. */
import type { ActionResult } from '../../shared/protocol/commands/frame.ts'
import type { DeviceEvent } from '../../shared/protocol/device-events.ts'

export interface StepBudget {
  /** Completes "could not …" in an error. */
  title: string
  timeout: number
  noWaitAfter?: boolean
}

export interface InputBackend {
  /** Runs before an element is aimed at, for whatever would move it afterwards. */
  prepare?(tab: Tab, budget: StepBudget): Promise<unknown>
  /** Points are CSS pixels in the viewport of the top frame. */
  play(tab: Tab, events: DeviceEvent[], budget: StepBudget): Promise<ActionResult>
}

function viaDebugger(tab: Tab, events: DeviceEvent[], budget: StepBudget): Promise<ActionResult> {
  if (tab.options.allowDebugger) return tab.send('input.debugger', { events, ...budget })
  throw new RidealongError(
    'InvalidOption',
    `could not ${budget.title} with \`input: 'debugger'\``,
    '`allowDebugger` is false. Allow it, or use synthetic input.',
  )
}

export const BACKENDS: Record<Exclude<InputMode, 'os'>, InputBackend> = {
  synthetic: { play: (tab, events, budget) => tab.inFrame('input.play', { query: [], ...budget }, { events }) },
  debugger: { prepare: (tab, budget) => viaDebugger(tab, [], budget), play: viaDebugger },
}
