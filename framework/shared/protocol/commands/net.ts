import * as z from 'zod/mini'
import type { InterceptionPlan, Resolution } from '../net/interception.ts'
import type { FetchOrder, Orders, RequestChanges } from '../net/orders.ts'
import type { Fetched, Payload } from '../net/page-reports.ts'
import type { SecurityDetails, WireRule } from '../net/wire.ts'
import { command, typed } from './command.ts'

const tab = z.int()

export const netCommands = {
  /** Replaces the tab's rules. `gateway` is the host and port that `divert` leads to. */
  'net.rules': command()({ tab, rules: z.array(typed<WireRule>()), gateway: z.optional(z.string()) }),
  /** Attaches the debugger, if it is not there yet, and replaces its plan. */
  'net.intercept': command()({ tab, plan: typed<InterceptionPlan>() }),
  /** Ends the wait of a paused request. */
  'net.resolve': command()({ tab, id: z.string(), resolution: typed<Resolution>() }),
  /** Sends a paused request, and gives its answer. It then waits to be fulfilled or failed. */
  'net.send': command<Fetched>()({ tab, id: z.string(), changes: typed<RequestChanges>(), timeout: z.number() }),
  /** The body that the page got for the request that began at `start`, if the debugger has kept it. */
  'net.body': command<Payload | null>()({ tab, url: z.string(), start: z.number() }),
  'net.security': command<SecurityDetails | null>()({ tab, url: z.string(), start: z.number() }),
  /** Passes orders to a call that the hooks in a frame hold. */
  'net.obey': command()({ tab, frame: z.int(), orders: typed<Orders>() }),
  /** Fetches with the profile's cookies. With `cached` it prefers the cache, and follows no redirect. */
  'net.fetch': command<Fetched>()({ tab, request: typed<FetchOrder>(), cached: z.boolean(), timeout: z.number() }),
  /** Deletes a file that the browser has saved for the tab. */
  'net.discard': command()({ tab, download: z.int() }),
}
