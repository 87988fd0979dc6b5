import * as z from 'zod/mini'
import type { Captcha, Inspected, InspectionName } from '../inspections.ts'
import { command, typed } from './command.ts'

export const readingCommands = {
  'page.inspect': command<Inspected>()({ name: z.custom<InspectionName>(), args: typed<object>() }),
  /** Waits until the element has not changed for `quiet` milliseconds. */
  'page.settle': command()({ quiet: z.number() }),
  /** In this document and in its frames of the same origin. */
  'page.captchas': command<Captcha[]>()({}),
  /** Shows a bar until a person presses its button. */
  'page.pause': command()({ message: z.string() }),
}
