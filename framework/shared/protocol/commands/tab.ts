import * as z from 'zod/mini'
import type { Query } from '../../query.ts'
import type { Size } from '../../tree/node.ts'
import type { TabSettings } from '../tab-settings.ts'
import { command, sizeSchema, typed } from './command.ts'

const loadStateSchema = z.enum(['commit', 'domcontentloaded', 'load'])
export type LoadState = z.infer<typeof loadStateSchema>
const LOAD_STATES = loadStateSchema.def.entries

export function hasReached(state: LoadState, wanted: LoadState): boolean {
  const order = Object.values(LOAD_STATES)
  return order.indexOf(state) >= order.indexOf(wanted)
}

/** By default a navigation may take as long as this many steps. */
export const NAVIGATION_STEPS = 3

export interface Navigated {
  url: string
  /** Absent when no new document came over HTTP. */
  status?: number
}

/** In the message of an `EvaluateFailed` whose document went away. */
export const NAVIGATED_AWAY = 'the page navigated or closed before it finished'

/** What an evaluated function returned, in devalue's form, or what it threw. */
export type Evaluated = { value: string } | { thrown: string }

/** What is `thrown` when an argument is a handle that the document does not have. */
export const HANDLE_GONE = 'ridealong: no such handle'

/** A result that the page keeps. A primitive has no `id`, and an element's is its ref. */
export interface Kept {
  id?: string
  isElement?: boolean
  preview: string
  copy?: { value: unknown }
}

/** Whether a result comes back as a copy, stays in the page, or both. */
export type Keeping = 'copy' | 'handle' | 'both'

const tab = z.int()
const navigation = { tab, waitUntil: loadStateSchema, timeout: z.number() }

export const tabCommands = {
  /** Opens a blank page in a window of its own, without taking focus. */
  'tab.open': command<{ tab: number }>()({
    viewport: sizeSchema,
    settings: typed<TabSettings>(),
    allowOrigins: z.optional(z.array(z.string())),
    /** Whether the debugger may hold a viewport that the window cannot have. */
    allowDebugger: z.optional(z.boolean()),
  }),
  /** With `retire`, a throwaway browser may keep the window for the next test. Its profile has to be wiped next. */
  'tab.close': command()({ tab, retire: z.optional(z.boolean()) }),
  /** Gives the size that the viewport has then, which a small screen may limit where there is no debugger. */
  'tab.resize': command<Size>()({ tab, viewport: sizeSchema }),
  /** Merges `settings` into the tab's, for the documents it has now and those to come. */
  'tab.configure': command()({ tab, settings: typed<TabSettings>() }),
  'tab.goto': command<Navigated>()({ ...navigation, url: z.string(), referer: z.optional(z.string()) }),
  /** Stops the commands that have this `cancelKey` from going on. */
  'tab.cancel': command()({ tab, key: z.string() }),
  /** Reloads (0), or moves through the history. Null when there is no such entry. */
  'tab.traverse': command<Navigated | null>()({ ...navigation, delta: z.literal([-1, 0, 1]) }),
  /** Calls the function that `source` evaluates to, in the page's own world, with the query's elements first. */
  'tab.evaluate': command<Evaluated & { frame: number }>()({
    tab,
    frame: z.optional(z.int()),
    query: typed<Query>(),
    elements: z.enum(['none', 'one', 'all']),
    source: z.string(),
    title: z.string(),
    timeout: z.number(),
  }),
}
