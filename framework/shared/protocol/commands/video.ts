import * as z from 'zod/mini'
import { command } from './command.ts'

const tab = z.int()

export const videoCommands = {
  /** Sends `videoFrame` events of this size, whenever the page has changed and at most `fps` a second. */
  'video.start': command()({ tab, size: z.object({ width: z.int(), height: z.int() }), fps: z.number() }),
  /** Answers after the last frame. */
  'video.stop': command()({ tab }),
}
