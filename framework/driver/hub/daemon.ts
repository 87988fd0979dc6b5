/** The hub for attached browsers, as a process of its own. It serves every run on the machine, and ends when idle. */
import { writeFileSync } from 'node:fs'
import * as z from 'zod/mini'
import { AttachedProfiles } from './attached-profiles.ts'
import { knownProfilesFile, readJsonIfAny, readPairing } from './home.ts'
import { startHub } from './server.ts'

const IDLE_MS = 15 * 60_000
const knownSchema = z.object({ format: z.literal(1), profiles: z.array(z.string()) })

const { port, secret } = readPairing()
const known = knownSchema.safeParse(readJsonIfAny(knownProfilesFile())).data?.profiles ?? []
let saved = String(known)

function remember(profiles: string[]): void {
  if (saved !== String(profiles)) writeFileSync(knownProfilesFile(), JSON.stringify({ format: 1, profiles }))
  saved = String(profiles)
}

let idle = setTimeout(() => process.exit(), IDLE_MS)

await startHub({
  port,
  secret,
  source: (connected) => new AttachedProfiles(connected, known, remember),
  onClientCount(count) {
    clearTimeout(idle)
    if (count === 0) idle = setTimeout(() => process.exit(), IDLE_MS)
  },
  onStop: () => process.exit(),
}).catch((error: unknown) => {
  // Two workers may each start a daemon. The one that comes second has nothing to do.
  if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') process.exit()
  throw error
})

process.send?.('listening')
