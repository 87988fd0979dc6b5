import type { Evaluated, Keeping } from '../../framework/shared/protocol/commands/tab.ts'
import type { TabSettings } from '../../framework/shared/protocol/tab-settings.ts'
import { HOOKS_KEY } from '../shared/world-keys.ts'
import type { PageLink } from './link.ts'

/** Gives what to evaluate, its arguments, and whether to keep the result for a handle. */
export type Build = (held: (id: string) => unknown) => [subject: unknown, args: unknown[], keeping: Keeping]

/** The one thing that we add to a page's global object, for injected code and child frames to find. */
export interface HooksObject {
  settings: TabSettings
  /** The observer of drawing is a bundle of its own. It starts once both it and its setting are here. */
  scene?: { link?: PageLink; install?(link: PageLink): void; done?: true }
  /** True once, and only for the key of this tab's init scripts. */
  claimInit?(key: string): boolean
  /** See `REAL_TIME`. */
  realTime?: { now(): number; sleep(ms: number): Promise<void> }
  evaluate?(token: string, build: Build): Promise<Evaluated>
}

export function hooksOf(target: Window = window): HooksObject | undefined {
  return Reflect.get(target, Symbol.for(HOOKS_KEY)) as HooksObject | undefined
}

export function defineHooks(hooks: HooksObject): void {
  Object.defineProperty(window, Symbol.for(HOOKS_KEY), { value: hooks })
}
