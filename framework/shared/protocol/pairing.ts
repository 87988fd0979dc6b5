import * as z from 'zod/mini'

export const PAIRING_FORMAT = 1
export const PAIRING_FILE = 'pairing.json'

/** Pinned by the manifest's key, so that the hub knows the extension's Origin. */
export const EXTENSION_ID = 'ogjennmljehgohfodcbdjjpncmmnapib'

/** The file in the extension's folder that tells it where its hub is. */
export const pairingSchema = z.object({
  format: z.literal(PAIRING_FORMAT),
  port: z.int().check(z.gte(1), z.lte(65_535)),
  secret: z.string().check(z.minLength(32)),
  /** Set in a launched browser only: its name. */
  throwaway: z.optional(z.string()),
})
export type Pairing = z.infer<typeof pairingSchema>

/** An empty page that the hub serves, because an extension cannot reach into `about:blank`. */
export const BLANK_PATH = '/blank'

/** How often an extension at rest looks for a hub. Each look costs the browser about 5 ms. */
export const LOOK_FOR_HUB_MS = 2000
