import * as z from 'zod/mini'
import { command } from './command.ts'

export const dialogRequestSchema = z.object({
  type: z.enum(['alert', 'beforeunload', 'confirm', 'prompt']),
  message: z.string(),
  defaultValue: z.string(),
})
export type DialogRequest = z.infer<typeof dialogRequestSchema>

export interface DialogAnswer {
  accept: boolean
  text?: string
}

export const dialogCommands = {
  /** Lets the page that has raised the dialog go on. */
  'dialog.answer': command()({ tab: z.int(), id: z.int(), accept: z.boolean(), text: z.optional(z.string()) }),
}
