import * as z from 'zod/mini'
import { command } from './command.ts'

/** A page's call of an exposed function. `args` is in devalue's form. */
export const bindingCallSchema = z.object({ id: z.int(), name: z.string(), args: z.string() })

export const scriptCommands = {
  /** Sets what runs before the page's own scripts in each of the tab's documents to come. */
  'scripts.setInit': command()({ tab: z.int(), source: z.string() }),
  /** Settles a call of an exposed function, with a value in devalue's form or with the message of an error. */
  'scripts.settle': command()({
    tab: z.int(),
    document: z.string(),
    id: z.int(),
    value: z.optional(z.string()),
    error: z.optional(z.string()),
  }),
}
