import type { IncomingMessage } from 'node:http'
import { RidealongError } from '../../shared/errors.ts'
import { prove, randomToken, sameProof, type Role, type Wire } from '../../shared/protocol/handshake.ts'
import {
  helloSchema,
  HUB_PROTOCOL,
  parseMessage,
  proofSchema,
  type BrowserIdentity,
} from '../../shared/protocol/messages.ts'
import { EXTENSION_ID, type Pairing } from '../../shared/protocol/pairing.ts'

/** A name that an attacker's DNS points at loopback still arrives as that name. */
export function hasOwnHost(request: IncomingMessage, port: number): boolean {
  return request.headers.host === `127.0.0.1:${port}`
}

/** A browser sends an Origin with every WebSocket, so no web page can pass as a client. */
export function roleOf(request: IncomingMessage): Role | undefined {
  const { origin } = request.headers
  if (origin === undefined) return 'client'
  return origin === `chrome-extension://${EXTENSION_ID}` ? 'extension' : undefined
}

/** The hub's side of the handshake, up to its welcome. An extension also says which browser it is in. */
export async function admit(wire: Wire, pairing: Pairing, role: Role): Promise<BrowserIdentity | undefined> {
  const hello = parseMessage(helloSchema, await wire.receive())
  if (hello.protocol !== HUB_PROTOCOL) {
    throw new RidealongError('VersionMismatch', `this hub speaks protocol ${HUB_PROTOCOL}, not ${hello.protocol}`)
  }
  const nonces: [string, string] = [hello.nonce, randomToken()]
  const expected = await prove(pairing, role, nonces)
  wire.send({ nonce: nonces[1], proof: await prove(pairing, 'hub', nonces) })

  const { proof, browser } = parseMessage(proofSchema, await wire.receive())
  if (hello.role !== role || !sameProof(proof, expected) || (role === 'extension') !== Boolean(browser)) {
    throw new RidealongError('HubRefused', 'the hub was not shown the pairing secret', 'Run `ridealong setup` again.')
  }
  return browser
}
