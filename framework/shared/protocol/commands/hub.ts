import * as z from 'zod/mini'
import type { BrowserInfo } from '../messages.ts'
import { command } from './command.ts'

export interface HubStatus {
  pid: number
  clients: number
  browsers: BrowserInfo[]
}

/** What the hub answers itself. */
export const hubCommands = {
  /** Attach: a connected profile, shared with others. Launch: a clean browser, this client's alone until released. */
  'hub.acquire': command<BrowserInfo>()({
    profile: z.optional(z.string()),
    ignoreHTTPSErrors: z.optional(z.boolean()),
    proxy: z.optional(z.object({ server: z.string(), bypass: z.optional(z.string()) })),
  }),
  'hub.release': command()({ browser: z.string() }),
  /** The value published under `key`. The first to ask gets none and has to publish it; the others wait for that. */
  'hub.claim': command<{ value?: unknown }>()({ key: z.string() }),
  /** Without a value, passes the claim on. */
  'hub.publish': command()({ key: z.string(), value: z.optional(z.unknown()) }),
  /** These hold for a launched browser until it is released; the last, for as long as it lives. */
  'hub.grantPermissions': command()({
    browser: z.string(),
    names: z.array(z.string()),
    origin: z.optional(z.string()),
  }),
  'hub.resetPermissions': command()({ browser: z.string() }),
  'hub.ignoreCertificateErrors': command()({ browser: z.string() }),
  /** A DevTools session through a launched browser's pipe. Its events come as those of a tab with the id `channel`. */
  'hub.openSession': command<string>()({ browser: z.string(), target: z.optional(z.string()), channel: z.int() }),
  'hub.sendInSession': command<unknown>()({
    browser: z.string(),
    session: z.string(),
    method: z.string(),
    params: z.optional(z.record(z.string(), z.unknown())),
  }),
  'hub.closeSession': command()({ browser: z.string(), session: z.string() }),
  'hub.status': command<HubStatus>()({}),
  'hub.stop': command()({}),
}
