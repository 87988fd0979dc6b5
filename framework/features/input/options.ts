import type { InputMode, TimeoutOptions } from '../../core/options/page-options.ts'
import type { MouseButton } from '../../shared/protocol/device-events.ts'
import type { Point } from '../../shared/tree/node.ts'

export interface InputOptions {
  /** How this one action's input is made; by default as the `input` option says. */
  input?: InputMode
}

export interface DelayOptions extends InputOptions {
  /** Milliseconds for which each key or button stays down. By default 0. */
  delay?: number
}

export interface StepOptions extends TimeoutOptions {
  /** Has no effect. It is accepted so that specs written for Playwright compile. */
  noWaitAfter?: boolean
}

export interface ActionOptions extends StepOptions, InputOptions {
  /** Skips the waits for a visible, steady, enabled and uncovered element. By default false. */
  force?: boolean
}

export interface PointerOptions extends ActionOptions {
  /** From the top left of the element's padding box; by default its middle. */
  position?: Point
  /** Waits until the action could be done, and does not do it. By default false. */
  trial?: boolean
  /** With `none`, waits for the element to be in view, and does not scroll to it. By default `auto`. */
  scroll?: 'auto' | 'none'
}

export interface HoverOptions extends PointerOptions {
  /** The keys that are held, and no others. `ControlOrMeta` is Meta on macOS. By default those held already. */
  modifiers?: ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
  /** In how many moves the pointer gets there. By default 1. */
  steps?: number
}

export interface ButtonOptions extends InputOptions {
  /** By default `left`. */
  button?: MouseButton
  /** 2 for a double click, and so on. By default 1. */
  clickCount?: number
}

export interface ClickOptions extends HoverOptions, ButtonOptions, DelayOptions {}

export interface KeyOptions extends StepOptions, DelayOptions {}

export interface DragOptions extends ActionOptions, Pick<HoverOptions, 'trial' | 'scroll' | 'steps'> {
  /** Where the element is picked up, from its top left; by default its middle. */
  sourcePosition?: Point
  /** Where it is dropped, from the target's top left; by default its middle. */
  targetPosition?: Point
}
