import { randomToken } from '../../shared/protocol/handshake.ts'
import type { Pairing } from '../../shared/protocol/pairing.ts'
import { startHub } from '../hub/server.ts'
import { BrowserPool, type LaunchOptions } from './pool.ts'

export interface LaunchHub {
  pairing: Pairing
  /** Starts the first browser now. */
  prepare(): void
  close(): Promise<void>
}

/** A hub inside this process, on a free port, that launches a browser when a client first asks for one. */
export async function startLaunchHub(options: LaunchOptions): Promise<LaunchHub> {
  let pool: BrowserPool | undefined
  const hub = await startHub({
    port: 0,
    secret: randomToken(32),
    source: (connected, pairing) => (pool = new BrowserPool(connected, pairing, options)),
  })
  return {
    pairing: hub.pairing,
    prepare: () => pool?.prepare(),
    async close() {
      await pool?.close()
      await hub.close()
    },
  }
}
