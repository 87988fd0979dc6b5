import { formatDuration, RidealongError } from '../../shared/errors.ts'
import { checkOptionNames } from '../options/arguments.ts'
import type { TimeoutOptions } from '../options/page-options.ts'
import type { Assertable } from './assertable.ts'

/** What to wait for: an element being in the page or not, or being visible or not. */
export type WaitState = 'attached' | 'detached' | 'visible' | 'hidden'

export function timedOut(what: string, timeout: number, ...details: (string | undefined)[]): RidealongError {
  return new RidealongError('Timeout', `waited ${formatDuration(timeout)} for ${what}`, ...details)
}

export function oneOf<T extends string>(value: T, allowed: readonly T[], name: string): T {
  if (allowed.includes(value)) return value
  throw new RidealongError('InvalidArgument', `${name} is one of ${allowed.join(', ')}, not ${String(value)}`)
}

type WaitOptions = TimeoutOptions & { state?: WaitState }

/** The state that `waitFor()` is asked for. */
export function wantedState(options: WaitOptions, states: WaitState[]): WaitState {
  checkOptionNames('waitFor()', options, ['signal', 'state', 'timeout'])
  return oneOf(options.state ?? 'visible', states, 'state')
}

export function waitForState(target: Assertable, options: WaitOptions, timeoutOf: () => number): Promise<void> {
  const wait = async (): Promise<void> => {
    const state = wantedState(options, ['attached', 'detached', 'visible', 'hidden'])
    const timeout = timeoutOf()
    const negate = state === 'detached' || state === 'hidden'
    const condition = { is: 'state', state: state.endsWith('tached') ? 'attached' : 'visible' } as const
    const { met, note } = await target.check(condition, { negate, timeout })
    if (!met) throw timedOut(`${target.description} to be ${state}`, timeout, note)
  }
  return target.scope.step(`wait for ${target.description}`, wait, 'action', undefined, target)
}
