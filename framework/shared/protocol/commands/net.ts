import * as z from 'zod/mini'
import type { FetchOrder, Orders } from '../net/orders.ts'
import type { Fetched } from '../net/page-reports.ts'
import type { WireRule } from '../net/wire.ts'
import { command, typed } from './command.ts'

const tab = z.int()

export const netCommands = {
  /** Replaces the tab's rules. `gateway` is the host and port that `divert` leads to. */
  'net.rules': command()({ tab, rules: z.array(typed<WireRule>()), gateway: z.optional(z.string()) }),
  /** Passes orders to a call that the hooks in a frame hold. */
  'net.obey': command()({ tab, frame: z.int(), orders: typed<Orders>() }),
  /** Fetches with the profile's cookies. With `cached` it prefers the cache, and follows no redirect. */
  'net.fetch': command<Fetched>()({ tab, request: typed<FetchOrder>(), cached: z.boolean(), timeout: z.number() }),
  /** Deletes a file that the browser has saved for the tab. */
  'net.discard': command()({ tab, download: z.int() }),
}
