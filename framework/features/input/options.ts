import type { InputMode, TimeoutOptions } from '../../core/options/page-options.ts'
import type { MouseButton } from '../../shared/protocol/device-events.ts'
import type { Point } from '../../shared/tree/node.ts'

/** What every use of the mouse or the keyboard takes. */
export interface InputOptions {
  /** How this one action's input is made; by default as the `input` option says. */
  input?: InputMode
}

/** For a press that lasts. */
export interface DelayOptions extends InputOptions {
  /** Milliseconds for which each key or button stays down. By default 0. */
  delay?: number
}

/** What every action takes. */
export interface StepOptions extends TimeoutOptions {
  /** Returns at once if the action starts a navigation. By default it waits for the new page to come. */
  noWaitAfter?: boolean
}

/** For an action that waits until a person could do it. */
export interface ActionOptions extends StepOptions, InputOptions {
  /** Skips the waits for a visible, steady, enabled and uncovered element. By default false. */
  force?: boolean
}

/** For an action that takes the pointer to its element. */
export interface PointerOptions extends ActionOptions {
  /** From the top left of the element's padding box; by default its middle. */
  position?: Point
  /** Waits until the action could be done, and does not do it. By default false. */
  trial?: boolean
  /** With `none`, waits for the element to be in view, and does not scroll to it. By default `auto`. */
  scroll?: 'auto' | 'none'
}

/** For `hover()`. */
export interface HoverOptions extends PointerOptions {
  /** The keys that are held, and no others. `ControlOrMeta` is Meta on macOS. By default those held already. */
  modifiers?: ('Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift')[]
  /** In how many moves the pointer gets there. By default 1. */
  steps?: number
}

/** Which button of the mouse, and how often. */
export interface ButtonOptions extends InputOptions {
  /** By default `left`. */
  button?: MouseButton
  /** 2 for a double click, and so on. By default 1. */
  clickCount?: number
}

/** For `click()`. */
export interface ClickOptions extends HoverOptions, ButtonOptions, DelayOptions {}

/** For `press()` and `pressSequentially()`. */
export interface KeyOptions extends StepOptions, DelayOptions {}

/** For `dragTo()`. */
export interface DragOptions extends ActionOptions, Pick<HoverOptions, 'trial' | 'scroll' | 'steps'> {
  /** Where the element is picked up, from its top left; by default its middle. */
  sourcePosition?: Point
  /** Where it is dropped, from the target's top left; by default its middle. */
  targetPosition?: Point
}
