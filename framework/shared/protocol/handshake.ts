import { fromWireError, RidealongError } from '../errors.ts'
import { challengeSchema, HUB_PROTOCOL, parseMessage, welcomeSchema, type BrowserIdentity } from './messages.ts'
import type { Pairing } from './pairing.ts'

export type Role = 'client' | 'extension'

/** One end of a socket, while the two ends prove themselves. */
export interface Wire {
  send(message: unknown): void
  receive(): Promise<string>
}

function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
}

export function randomToken(bytes = 16): string {
  return toHex(crypto.getRandomValues(new Uint8Array(bytes)))
}

/**
 * Proves that `speaker` holds the secret, without giving it away. The speaker's name stops a proof from being played
 * back at its author, and the port stops a false hub from relaying to the true one.
 */
export async function prove(pairing: Pairing, speaker: Role | 'hub', nonces: [string, string]): Promise<string> {
  const encoder = new TextEncoder()
  const algorithm = { name: 'HMAC', hash: 'SHA-256' }
  const key = await crypto.subtle.importKey('raw', encoder.encode(pairing.secret), algorithm, false, ['sign'])
  const statement = encoder.encode(['ridealong', speaker, pairing.port, ...nonces].join('\n'))
  return toHex(new Uint8Array(await crypto.subtle.sign('HMAC', key, statement)))
}

/** Takes as long wherever the two differ. */
export function sameProof(a: string, b: string): boolean {
  let difference = a.length ^ b.length
  for (let i = 0; i < a.length; i++) difference |= a.charCodeAt(i) ^ b.charCodeAt(i)
  return difference === 0
}

/** The connecting side. It says nothing about itself until the hub has given its proof. */
export async function greetHub(wire: Wire, pairing: Pairing, browser?: BrowserIdentity): Promise<{ profile?: string }> {
  const role: Role = browser ? 'extension' : 'client'
  const nonce = randomToken()
  wire.send({ protocol: HUB_PROTOCOL, role, nonce })

  const challenge = parseMessage(challengeSchema, await wire.receive())
  if ('error' in challenge) {
    // Not yet proven to be our hub, so its own words are not shown.
    throw new RidealongError(
      'VersionMismatch',
      `the hub on port ${pairing.port} belongs to another version of Ridealong`,
      'Run `ridealong stop` in the project that started it, then `ridealong setup` here.',
    )
  }
  const nonces: [string, string] = [nonce, challenge.nonce]
  if (!sameProof(challenge.proof, await prove(pairing, 'hub', nonces))) {
    throw new RidealongError(
      'HubRefused',
      `the hub on port ${pairing.port} does not hold this pairing's secret`,
      'End that program, or pair on another port with `ridealong setup --port <number>`.',
    )
  }
  wire.send({ proof: await prove(pairing, role, nonces), browser })

  const welcome = parseMessage(welcomeSchema, await wire.receive())
  if ('error' in welcome) throw fromWireError(welcome.error)
  return welcome
}
