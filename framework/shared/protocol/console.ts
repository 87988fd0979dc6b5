import * as z from 'zod/mini'

/** A call of the page's console. The page can forge it, hence the schema. */
export const consoleEntrySchema = z.object({
  type: z.string(),
  text: z.string(),
  /** The arguments as they were at the call, in devalue's form. */
  args: z.string(),
  /** The line of a stack that names the caller. */
  caller: z.string(),
})
export type ConsoleEntry = z.infer<typeof consoleEntrySchema>

export const pageErrorSchema = z.object({ name: z.string(), message: z.string(), stack: z.string() })
export type PageErrorEntry = z.infer<typeof pageErrorSchema>
