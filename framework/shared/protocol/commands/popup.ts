import * as z from 'zod/mini'
import { command } from './command.ts'

/** Where a window is to go, and as what. */
const popupNavigationSchema = z.object({
  url: z.string(),
  /** The `blob:` URL of an empty page on the asking document's origin. */
  pad: z.string(),
  referrer: z.optional(z.string()),
  /** The entries of a form. A file comes as its name and a `blob:` URL. */
  post: z.optional(
    z.object({
      enctype: z.string(),
      entries: z.array(z.object({ name: z.string(), value: z.string(), file: z.optional(z.string()) })),
    }),
  ),
})
export type PopupNavigation = z.infer<typeof popupNavigationSchema>

/** What a page does to another window. The page can forge it, hence the schema. */
export const windowCommandSchema = z.discriminatedUnion('do', [
  z.object({
    do: z.literal('open'),
    destination: popupNavigationSchema,
    name: z.string(),
    /** Absent for a window without an opener, which starts with no session storage either. */
    session: z.optional(z.array(z.tuple([z.string(), z.string()]))),
    width: z.optional(z.number()),
    height: z.optional(z.number()),
  }),
  z.object({ do: z.literal('go'), destination: popupNavigationSchema }),
  z.object({ do: z.literal('post'), data: z.string(), targetOrigin: z.string() }),
  /** Calls the function at `path` with `args`, or with `assign` sets it to the first of them. */
  z.object({ do: z.literal('reach'), path: z.array(z.string()), args: z.string(), assign: z.boolean() }),
  z.object({ do: z.literal('write'), html: z.string() }),
  z.object({ do: z.enum(['close', 'disown']) }),
])
export type WindowCommand = z.infer<typeof windowCommandSchema>

/** What a page hears of another window. `href` is null while that is on another origin. */
export type WindowUpdate =
  | { closed: boolean; href: string | null }
  | { data: string; origin: string }
  | Extract<WindowCommand, { do: 'reach' }>

export const popupCommands = {
  /** Makes the blank `tab` the window that was asked for, and returns when its first page has come. */
  'popup.start': command()({ tab: z.int(), request: z.int() }),
}
