import type { InputMode, TimeoutOptions } from '../../core/options/page-options.ts'
import type { MouseButton } from '../../shared/protocol/device-events.ts'
import type { Point } from '../../shared/tree/node.ts'

export interface InputOptions {
  /** How this one action's input is made; by default as the `input` option says. */
  input?: InputMode
}

export interface DelayOptions extends InputOptions {
  /** Milliseconds for which each key or button stays down. */
  delay?: number
}

export interface StepOptions extends TimeoutOptions {
  /** Has no effect. It is accepted so that specs written for Playwright compile. */
  noWaitAfter?: boolean
}

export interface ActionOptions extends StepOptions, InputOptions {
  /** Skip the waits for a visible, steady, enabled and uncovered element. */
  force?: boolean
}

export interface PointerOptions extends ActionOptions {
  /** From the top left of the element's padding box; by default its middle. */
  position?: Point
  /** Wait until the action could be done, and do not do it. */
  trial?: boolean
  /** With `none`, wait for the element to be in view, and do not scroll to it. */
  scroll?: 'auto' | 'none'
}

export interface HoverOptions extends PointerOptions {
  modifiers?: ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
  /** In how many moves the pointer gets there. */
  steps?: number
}

export interface ButtonOptions extends InputOptions {
  button?: MouseButton
  clickCount?: number
}

export interface ClickOptions extends HoverOptions, ButtonOptions, DelayOptions {}

export interface KeyOptions extends StepOptions, DelayOptions {}

export interface DragOptions extends ActionOptions, Pick<HoverOptions, 'trial' | 'scroll' | 'steps'> {
  sourcePosition?: Point
  targetPosition?: Point
}
