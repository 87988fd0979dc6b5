import { once } from 'node:events'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { fromWireError, RidealongError } from '../../shared/errors.ts'
import { damagedText, damagedValue, expectTakenOrRefused, nested } from '../../shared/fuzz.test-support.ts'
import { greetHub, prove, randomToken } from '../../shared/protocol/handshake.ts'
import { HUB_PROTOCOL } from '../../shared/protocol/messages.ts'
import { EXTENSION_ID } from '../../shared/protocol/pairing.ts'
import { AttachedProfiles } from './attached-profiles.ts'
import { HubClient } from './client.ts'
import { startHub } from './server.ts'
import { wireOf } from './socket-wire.ts'

const hub = await startHub({
  port: 0,
  secret: randomToken(32),
  source: (connected) => new AttachedProfiles(connected, []),
})
afterAll(() => hub.close())

async function open(options?: WebSocket.ClientOptions) {
  const socket = new WebSocket(`ws://127.0.0.1:${hub.pairing.port}`, options)
  await once(socket, 'open')
  return { socket, wire: wireOf(socket) }
}

/** Plays a client's part, with the proof that `proofFor` makes. Gives the hub's last word. */
async function greet(proofFor: (nonces: [string, string], hubProof: string) => string | Promise<string>) {
  const { wire } = await open()
  const nonce = randomToken()
  wire.send({ protocol: HUB_PROTOCOL, role: 'client', nonce })
  const challenge = JSON.parse(await wire.receive())
  wire.send({ proof: await proofFor([nonce, challenge.nonce], challenge.proof) })
  return JSON.parse(await wire.receive()).error?.code ?? 'welcome'
}

test('only a proof of the secret, for this port and this role, is welcomed', async () => {
  expect(await greet((nonces) => prove(hub.pairing, 'client', nonces))).toBe('welcome')
  expect(await greet((nonces) => prove({ ...hub.pairing, secret: randomToken(32) }, 'client', nonces))).toBe(
    'HubRefused',
  )
  expect(await greet((nonces) => prove({ ...hub.pairing, port: 1 }, 'client', nonces))).toBe('HubRefused')
  expect(await greet((_, hubProof) => hubProof)).toBe('HubRefused')
})

test.for([
  { origin: 'https://shop.test' },
  { origin: 'null' },
  { origin: 'chrome-extension://other' },
  { headers: { host: 'shop.test' } },
])('a socket with %j is refused', (options) => expect(open(options)).rejects.toThrow('403'))

test('a command before the handshake, or another protocol, ends the connection', async () => {
  for (const [message, code] of [
    [{ id: 1, method: 'hub.status', params: {} }, 'BadMessage'],
    [{ protocol: HUB_PROTOCOL + 1, role: 'client', nonce: randomToken() }, 'VersionMismatch'],
  ]) {
    const { socket, wire } = await open()
    const closed = once(socket, 'close')
    wire.send(message)
    expect(JSON.parse(await wire.receive()).error.code).toBe(code)
    await closed
  }
})

test('a malformed command is an error, and the hub goes on', async () => {
  const client = await HubClient.connect(hub.pairing)
  await expect(client.request('hub.release', { browser: 1 })).rejects.toThrow('hub.release is malformed at browser')
  await expect(client.request('constructor', {})).rejects.toThrow('the hub has no command')
  await expect(client.request('tab.open', {}, 'not-leased')).rejects.toMatchObject({ code: 'BrowserGone' })
  expect(await client.call('hub.status', {})).toMatchObject({ pid: process.pid })
})

test('a client cannot speak as another', async () => {
  const { wire } = await open({ origin: `chrome-extension://${EXTENSION_ID}` })
  await greetHub(wire, hub.pairing, { id: 'b', profile: 'work', product: 'x', version: '1', throwaway: false })
  const { wire: client } = await open()
  await greetHub(client, hub.pairing)
  client.send({ id: 1, method: 'hub.acquire', params: { profile: 'work' } })
  await client.receive()
  client.send({ id: 2, browser: 'b', client: 999, method: 'tab.close', params: {} })
  expect(JSON.parse(await wire.receive())).toMatchObject({
    method: 'tab.close',
    client: expect.toSatisfy((id) => id > 0 && id < 999),
  })
})

test('a claim passes on when its holder goes', async () => {
  const [first, second] = await Promise.all([HubClient.connect(hub.pairing), HubClient.connect(hub.pairing)])
  expect(await first.call('hub.claim', { key: 'k' })).toEqual({})
  const waiting = second.call('hub.claim', { key: 'k' })
  first.close()
  expect(await waiting).toEqual({})
  await second.call('hub.publish', { key: 'k', value: 7 })
  expect(await second.call('hub.claim', { key: 'k' })).toEqual({ value: 7 })
})

/** Sends one message after a handshake. Throws the hub's error, or its reason for hanging up. */
async function say(text: string) {
  const { socket, wire } = await open()
  await greetHub(wire, hub.pairing)
  socket.send(text)
  const [said, reason] = await Promise.race([once(socket, 'message'), once(socket, 'close')])
  socket.terminate()
  if (typeof said === 'number') throw new RidealongError('BadMessage', `${said} ${reason}`)
  const { error } = JSON.parse(said)
  if (error) throw fromWireError(error)
}

const damaged = (message: object) =>
  fc.oneof(
    damagedText(JSON.stringify(message)),
    damagedValue(message).map((value) => JSON.stringify(value)),
  )

test('a damaged command is answered or refused', async () => {
  const commands = [
    { id: 1, method: 'hub.publish', params: { key: 'fuzz', value: { a: [1] } } },
    { id: 1, method: 'hub.release', params: { browser: 'b' } },
    { id: 1, browser: 'b', method: 'tab.close', params: { tab: 1 } },
  ]
  await expectTakenOrRefused(fc.oneof(...commands.map(damaged)), say, ['BadMessage', 'BrowserGone'], 200)
  const deep = `{"id":1,"method":"hub.publish","params":{"key":"k","value":${nested('[', '', ']')}}}`
  await expect(say(deep)).rejects.toThrow('nested more than 500 deep')
})

test('a damaged hello is challenged or refused', () =>
  expectTakenOrRefused(
    damaged({ protocol: HUB_PROTOCOL, role: 'client', nonce: 'a'.repeat(40) }),
    async (text) => {
      const { socket, wire } = await open()
      socket.send(text)
      const { error } = JSON.parse(await wire.receive())
      socket.terminate()
      if (error) throw fromWireError(error)
    },
    ['BadMessage', 'VersionMismatch'],
    200,
  ))
