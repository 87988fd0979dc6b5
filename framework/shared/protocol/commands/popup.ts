import * as z from 'zod/mini'
import { command } from './command.ts'

/** Where a window is to go, and as what. */
export const popupNavigationSchema = z.object({
  url: z.string(),
  /** The `blob:` URL of an empty page on the asking document's origin. */
  pad: z.string(),
  referrer: z.optional(z.string()),
  /** Only a form has these: the Content Security Policies in its document's `<meta>` elements. */
  formPolicies: z.optional(z.array(z.string())),
  /** The entries of a form. A file comes as its name and a `blob:` URL. */
  post: z.optional(
    z.object({
      enctype: z.string(),
      entries: z.array(z.object({ name: z.string(), value: z.string(), file: z.optional(z.string()) })),
    }),
  ),
})
export type PopupNavigation = z.infer<typeof popupNavigationSchema>

/** From a sandboxed document: the `sandbox` of its iframe, or where it cannot read that, its place in `parent.frames`. */
export const sandboxClueSchema = z.object({ attribute: z.optional(z.nullable(z.string())), index: z.int() })
export type SandboxClue = z.infer<typeof sandboxClueSchema>

/** What a page tells of the stand-in for another window. Each names a member, as in `opener.app.user`. */
export const standInReportSchema = z.object({ is: z.enum(['read', 'used', 'impossible']), what: z.string() })
export type StandInReport = z.infer<typeof standInReportSchema>

/** What a page does to another window. The page can forge it, hence the schema. */
export const windowCommandSchema = z.discriminatedUnion('do', [
  z.object({
    do: z.literal('open'),
    destination: popupNavigationSchema,
    name: z.string(),
    /** Absent for a window without an opener, which starts with no session storage either. */
    session: z.optional(z.array(z.tuple([z.string(), z.string()]))),
    sandbox: z.optional(sandboxClueSchema),
    width: z.optional(z.number()),
    height: z.optional(z.number()),
  }),
  z.object({ do: z.literal('go'), destination: popupNavigationSchema }),
  z.object({ do: z.literal('post'), data: z.string(), targetOrigin: z.string() }),
  /** Calls the function at `path` with `args`, or with `assign` sets it to the first of them. */
  z.object({ do: z.literal('reach'), path: z.array(z.string()), args: z.string(), assign: z.boolean() }),
  /** With `isLive`, the opener has had the nodes in hand, and may be listening to them. */
  z.object({ do: z.literal('write'), html: z.string(), isLive: z.boolean() }),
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
  /** Lets a window of Chrome's own go on, now that it is set up, and returns when its first page has come. */
  'popup.resume': command()({ tab: z.int() }),
  /** From the hub of a launched browser, which holds this new DevTools target until the answer comes. */
  'popup.hold': command()({ target: z.string(), opener: z.string() }),
}
