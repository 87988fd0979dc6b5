import * as z from 'zod/mini'
import type { Box, Point } from '../../tree/node.ts'
import type { FilePayload } from '../actions.ts'
import { deviceEvent, type FrameMessage } from '../device-events.ts'
import { command, typed } from './command.ts'
import type { ActionResult } from './frame.ts'

const events = z.array(deviceEvent)

/** Where a page is on the desktop, in points. */
export interface WindowPosition {
  title: string
  window: Box
  /** The top left of the viewport. */
  origin: Point
  /** Points to a CSS pixel. */
  zoom: number
}

export const inputWorkerCommands = {
  /** Plays the events as trusted input. With none, it only attaches the debugger. */
  'input.debugger': command<ActionResult>()({
    tab: z.int(),
    events,
    title: z.string(),
    timeout: z.number(),
    noWaitAfter: z.optional(z.boolean()),
  }),
  'input.windowPosition': command<WindowPosition>()({ tab: z.int() }),
  /** These two go around input from the system. */
  'input.osBegin': command()({ tab: z.int(), isPointer: z.boolean(), title: z.string(), timeout: z.number() }),
  'input.osEnd': command<ActionResult>()({ tab: z.int() }),
}

export const inputContentCommands = {
  /** Plays the events as synthetic input, in this frame and in those that they reach. */
  'input.play': command<ActionResult>()({ events }),
  /** From the input engine of the frame above or below. */
  'input.frameMessage': command<ActionResult>()({ message: typed<FrameMessage>() }),
  /** These two go around trusted input. The second tells what that has done. */
  'input.expectReal': command()({ isPointer: z.boolean(), fromSystem: z.optional(z.boolean()) }),
  'input.afterReal': command<ActionResult & { dragging: boolean }>()({}),
  'input.chooseFiles': command()({ chooser: z.int(), files: z.array(typed<FilePayload>()) }),
}
