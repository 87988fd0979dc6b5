import * as z from 'zod/mini'
import type { Captcha, Studied, StudyName } from '../studies.ts'
import { command, typed } from './command.ts'

export const readingCommands = {
  'page.study': command<Studied>()({ name: z.custom<StudyName>(), args: typed<object>() }),
  /** Waits until the element has not changed for `quiet` milliseconds. */
  'page.settle': command()({ quiet: z.number() }),
  /** In this document and in its frames of the same origin. */
  'page.captchas': command<Captcha[]>()({}),
  /** Shows a bar until a person presses its button. */
  'page.pause': command()({ message: z.string() }),
}
