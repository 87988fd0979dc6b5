import type { WebSocket } from 'ws'
import type { Params } from '../../shared/protocol/commands/index.ts'
import type { BrowserIdentity } from '../../shared/protocol/messages.ts'
import { Signal } from '../../shared/signal.ts'
import { BrowserPeer } from './browser-peer.ts'

/** The browsers that are connected now. */
export class ConnectedBrowsers {
  readonly changed = new Signal()
  readonly #peers = new Map<string, BrowserPeer>()

  get all(): BrowserPeer[] {
    return [...this.#peers.values()]
  }

  get(id: string): BrowserPeer | undefined {
    return this.#peers.get(id)
  }

  /** Gives the browser a profile name that no other has. */
  add(identity: BrowserIdentity, socket: WebSocket): BrowserPeer {
    // A worker that was ended may reconnect before its old socket is seen to close.
    this.#peers.get(identity.id)?.socket.terminate()
    this.#peers.delete(identity.id)
    const taken = new Set(this.all.map((peer) => peer.info.profile))
    let profile = identity.profile
    for (let n = 2; taken.has(profile); n++) profile = `${identity.profile}-${n}`

    const peer = new BrowserPeer({ ...identity, profile }, socket)
    this.#peers.set(identity.id, peer)
    socket.once('close', () => {
      if (this.#peers.get(identity.id) === peer) this.#peers.delete(identity.id)
      this.changed.notify()
    })
    return peer
  }
}

/** Decides which browser a client gets. */
export interface BrowserSource {
  acquire(wanted: Params<'hub.acquire'>): Promise<BrowserPeer>
  release(peer: BrowserPeer): void
}
