import type { Point } from '../tree/node.ts'
import type { DeviceEvent } from './device-events.ts'

export interface Aim {
  /** From the top left of the element's padding box; by default its middle. */
  position?: Point
  /** Skip the waits for a steady, enabled and uncovered element. */
  force?: boolean
  /** Whether a disabled element will do, as for hovering. */
  evenIfDisabled?: boolean
  /** With `none`, an element that is out of view is waited for. */
  scroll?: 'auto' | 'none'
}

export interface OptionChoice {
  valueOrLabel?: string
  value?: string
  label?: string
  index?: number
  /** The key of the option itself. */
  ref?: string
}

export interface FilePayload {
  name: string
  mimeType: string
  base64: string
  lastModified?: number
  /** For a file of a chosen folder: its path from that folder's parent. */
  relativePath?: string
}

/** Where `events` is optional and absent, the action stops short of them, and they follow by another route. */
export type Action =
  /** The first event is the move to the element. The points of all are replaced by the one aimed at. */
  | { do: 'point'; aim: Aim; events: DeviceEvent[] }
  | { do: 'beforeCheck'; checked: boolean; id: string }
  /** `changedAt` is the path of the page on which the box was seen to change. */
  | { do: 'afterCheck'; checked: boolean; id: string; changedAt?: string }
  | { do: 'focus'; forKeys?: true; events?: DeviceEvent[] }
  | { do: 'blur' }
  | { do: 'fill'; text: string; force?: boolean; events?: DeviceEvent[] }
  | { do: 'selectText'; force?: boolean }
  | { do: 'select'; choices: OptionChoice[]; force?: boolean }
  | { do: 'setFiles'; files: FilePayload[] }
  | { do: 'drop'; aim: Aim; files: FilePayload[]; data: Record<string, string> }
  | { do: 'dispatch'; type: string; init: object }
  | { do: 'scrollIntoView' }

/** What a document tells Node when the box of a `beforeCheck` has changed. */
export const TOGGLED_TOPIC = 'input.toggled'

export type ActionOf<Name> = Extract<Action, { do: Name }>
