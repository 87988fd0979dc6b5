import * as z from 'zod/mini'
import type { Size } from '../../tree/node.ts'
import { command, typed } from './command.ts'

/** A position on the earth. */
export interface Geolocation {
  /** From -90 to 90. */
  latitude: number
  /** From -180 to 180. */
  longitude: number
  /** In metres. By default 0. */
  accuracy?: number
}

/** What the debugger is to make of a tab. Whatever is absent stays the browser's own. */
export interface Emulated {
  locale?: string
  timezoneId?: string
  userAgent?: string
  device?: { deviceScaleFactor?: number; isMobile?: boolean; screen?: Size }
  hasTouch?: boolean
  /** A media type, and media features by their CSS names. */
  media?: { type?: string; features: Record<string, string> }
  /** With null, the position is unavailable. */
  geolocation?: Geolocation | null
  offline?: boolean
  bypassCSP?: boolean
  withoutScripts?: boolean
  bypassServiceWorkers?: boolean
}

export interface Credentials {
  username: string
  password: string
  origin?: string
}

const tab = z.int()
const step = { tab, title: z.string(), timeout: z.number() }

export const emulationCommands = {
  /** Replaces all that is emulated in the tab. `purpose` names the options, for errors. */
  'tab.emulate': command()({ tab, emulated: typed<Emulated>(), purpose: z.string() }),
  /** Answers the tab's HTTP authentication with these, or cancels it. */
  'tab.credentials': command()({
    tab,
    credentials: z.optional(typed<Credentials>()),
    proxy: z.optional(typed<Credentials>()),
  }),
  /** Touches a point of the top frame's viewport. */
  'tab.tap': command()({ ...step, x: z.number(), y: z.number(), modifiers: z.number() }),
  /** Gives the PDF in base64. `print` holds the parameters of `Page.printToPDF`. */
  'tab.pdf': command<string>()({ ...step, print: typed<Record<string, unknown>>() }),
  /** Starts the `worker` events, also for those that are running. */
  'worker.watch': command()({ tab }),
  /** Gives the value in the DevTools protocol's deep serialization. */
  'worker.evaluate': command<unknown>()({ tab, id: z.string(), expression: z.string() }),
  /** The tab's id in the DevTools protocol. */
  'cdp.target': command<string>()({ tab }),
  'cdp.open': command()({ tab, session: z.string() }),
  'cdp.send': command<unknown>()({
    tab,
    session: z.string(),
    method: z.string(),
    params: z.optional(typed<Record<string, unknown>>()),
  }),
  'cdp.close': command()({ tab, session: z.string() }),
}
