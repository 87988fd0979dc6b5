import { randomToken } from '../../shared/protocol/handshake.ts'
import type { Pairing } from '../../shared/protocol/pairing.ts'
import { startHub } from '../hub/server.ts'
import { BrowserPool, type LaunchOptions } from './pool.ts'

export interface LaunchHub {
  pairing: Pairing
  /** Starts the first browser now, unless that has been done. */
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

const shared = new Map<string, { hub: Promise<LaunchHub>; users: number; isPrepared?: boolean }>()

/** Projects that launch in the same way share their browsers. Else each would keep its own until the run ends. */
export async function shareLaunchHub(options: LaunchOptions): Promise<LaunchHub> {
  const key = JSON.stringify(options)
  const entry = shared.get(key) ?? { hub: startLaunchHub(options), users: 0 }
  shared.set(key, entry)
  entry.users++
  const hub = await entry.hub
  return {
    pairing: hub.pairing,
    prepare() {
      if (!entry.isPrepared) hub.prepare()
      entry.isPrepared = true
    },
    close: async () => (--entry.users === 0 && shared.delete(key) ? hub.close() : undefined),
  }
}
