import { newKey, next, outcome, shapeOf, type Cases } from './probes.ts'

async function heard(value: unknown): Promise<MessageEvent> {
  const name = newKey()
  const message = next<MessageEvent>(new BroadcastChannel(name), 'message')
  new BroadcastChannel(name).postMessage(value)
  return message
}

export const cases: Cases = {
  shape: () => shapeOf(BroadcastChannel),
  async clones() {
    const value: Record<string, unknown> = { map: new Map([[1, 2n]]) }
    value.self = value
    const { data, isTrusted } = await heard(value)
    return [isTrusted, data.self === data, String(data.map.get(1))]
  },
  notCloneable: () => outcome(() => heard(() => 1)),
  closed() {
    const channel = new BroadcastChannel('closed')
    channel.close()
    return outcome(() => channel.postMessage(1))
  },
}
