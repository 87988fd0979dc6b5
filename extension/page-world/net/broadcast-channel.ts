import { MAX_BODY_BYTES } from '../../../framework/shared/protocol/net/orders.ts'
import type { Payload } from '../../../framework/shared/protocol/net/page-reports.ts'
import { textPayload } from '../../../framework/shared/protocol/net/payload.ts'
import { listen, now, wrapClass, wrapMethod } from './patch.ts'
import type { Tap } from './tap.ts'

export function hookBroadcastChannel(tap: Tap): void {
  const report = ({ name }: BroadcastChannel, sent: boolean, value: unknown): void =>
    tap.report({ is: 'broadcast', channel: name, time: now(), sent, data: asJson(value) })

  wrapMethod(BroadcastChannel.prototype, 'postMessage', (channel, args, original) => {
    original(...args)
    // The clone is what the other side gets: no `toJSON`, no class.
    report(channel, true, structuredClone(args[0]))
  })
  wrapClass('BroadcastChannel', (create) => {
    const channel = create()
    listen(channel, 'message', (event: MessageEvent) => report(channel, false, event.data))
    return channel
  })
}

function asJson(root: unknown): Payload {
  const plain = (_key: string, value: unknown): unknown => {
    if (value instanceof Map) return Object.fromEntries(value)
    if (value instanceof Set) return [...value]
    return typeof value === 'bigint' ? String(value) : value
  }
  try {
    return textPayload(JSON.stringify(root, plain) ?? 'null', MAX_BODY_BYTES)
  } catch {
    // A value that holds itself has no JSON form.
    return { text: '', cut: true }
  }
}
