/** Finds the hub, proves the pairing both ways, and keeps the socket open. */
import { messageOf } from '../../../framework/shared/errors.ts'
import { greetHub, type Wire } from '../../../framework/shared/protocol/handshake.ts'
import { parseMessage, toExtensionSchema, type BrowserIdentity } from '../../../framework/shared/protocol/messages.ts'
import {
  LOOK_FOR_HUB_MS,
  PAIRING_FILE,
  pairingSchema,
  type Pairing,
} from '../../../framework/shared/protocol/pairing.ts'
import { pause } from '../../../framework/shared/signal.ts'
import { Session } from './session.ts'
import { setConnection, status, storeStatus } from './status.ts'

/** The build that this code is, written in by the bundler. The folder on disk may hold a newer one. */
declare const BUILD_VERSION: string

/** For a while after the start and after each connection, when a new hub is likeliest, it is looked for more often. */
const EAGER = { forMs: 10_000, everyMs: 400 }
const REFUSED_MS = 2000
const HANDSHAKE_MS = 5000
/** Chrome ends a worker that has been idle for 30 s. A message or an API call counts as work; a ping does not. */
const KEEP_ALIVE_MS = 20_000

let socket: WebSocket | undefined
let pairing: Pairing | undefined

async function readOwnJson(name: string): Promise<unknown> {
  try {
    return await (await fetch(chrome.runtime.getURL(name))).json()
  } catch {
    // `ridealong uninstall` has removed the folder, or `setup` is writing it.
    return undefined
  }
}

/** `ridealong setup` may have written another pairing, or a newer build, which only a reload takes up. */
async function readFolder(): Promise<void> {
  pairing = pairingSchema.safeParse(await readOwnJson(PAIRING_FILE)).data
  const onDisk = ((await readOwnJson('manifest.json')) as chrome.runtime.Manifest | undefined)?.version_name
  if (onDisk === undefined || onDisk === BUILD_VERSION) return
  const { reloadedFor } = await chrome.storage.local.get('reloadedFor')
  if (reloadedFor === onDisk) return
  await chrome.storage.local.set({ reloadedFor: onDisk })
  chrome.runtime.reload()
}

/** A WebSocket that is refused backs off for seconds, whereas a fetch sees a new hub at once. */
async function isListening(port: number): Promise<boolean> {
  const [outcome] = await Promise.allSettled([
    fetch(`http://127.0.0.1:${port}/`, {
      method: 'HEAD',
      credentials: 'omit',
      redirect: 'manual',
      signal: AbortSignal.timeout(HANDSHAKE_MS),
    }),
  ])
  return outcome.status === 'fulfilled'
}

function identity({ throwaway }: Pairing): BrowserIdentity {
  const { brands = [] } =
    (navigator as { userAgentData?: { brands: { brand: string; version: string }[] } }).userAgentData ?? {}
  const named = brands.filter(({ brand }) => !/^Not.A.Brand$/i.test(brand.trim()))
  const best = named.find(({ brand }) => brand !== 'Chromium') ?? named[0]
  return {
    id: throwaway ?? status.id,
    profile: throwaway ?? status.profile,
    product: best ? `${best.brand} ${best.version}` : 'Chromium',
    version: BUILD_VERSION,
    throwaway: throwaway !== undefined,
  }
}

/** Resolves when the connection has ended. Throws if it was never proven. */
async function serve(paired: Pairing): Promise<void> {
  const line = (socket = new WebSocket(`ws://127.0.0.1:${paired.port}`))
  const closed = new Promise<void>((resolve) => line.addEventListener('close', () => resolve()))
  const send = (message: unknown): void => {
    if (line.readyState === line.OPEN) line.send(JSON.stringify(message))
  }
  const cut = closed.then(() =>
    Promise.reject<never>(new Error(`The program on port ${paired.port} is not a Ridealong hub.`)),
  )
  const next = (type: 'open' | 'message'): Promise<Event> =>
    Promise.race([new Promise<Event>((resolve) => line.addEventListener(type, resolve, { once: true })), cut])
  const wire: Wire = { send, receive: async () => String(((await next('message')) as MessageEvent).data) }

  const giveUp = setTimeout(() => line.close(), HANDSHAKE_MS)
  try {
    await next('open')
    const { profile = status.profile } = await greetHub(wire, paired, identity(paired))
    const session = new Session(paired, send)
    line.onmessage = ({ data }): void => void session.receive(parseMessage(toExtensionSchema, String(data)))
    clearTimeout(giveUp)
    setConnection('connected')
    if (profile !== status.profile) await storeStatus({ profile })
    await closed
    await session.end()
  } finally {
    clearTimeout(giveUp)
    line.close()
  }
}

/** Ends the connection, and with it every run. A new one is made at once. */
export function reconnect(): void {
  socket?.close()
}

export async function stayConnected(): Promise<never> {
  setInterval(() => {
    if (status.connection === 'connected') socket?.send(JSON.stringify({ alive: true }))
    else void Promise.all([chrome.runtime.getPlatformInfo(), readFolder()])
  }, KEEP_ALIVE_MS)

  let since = Date.now()
  for (await readFolder(); ;) {
    if (!pairing || !(await isListening(pairing.port))) {
      setConnection(pairing ? 'waiting' : 'unpaired')
      await pause(Date.now() - since < EAGER.forMs ? EAGER.everyMs : LOOK_FOR_HUB_MS)
      continue
    }
    if (!pairing.throwaway) await readFolder()
    try {
      if (pairing) await serve(pairing)
      setConnection('waiting')
    } catch (error) {
      setConnection('refused', messageOf(error))
      await pause(REFUSED_MS)
    }
    since = Date.now()
  }
}
