import { at, newKey, outcome, type Cases } from './probes.ts'

export const cases: Cases = {
  shape: () => [navigator.sendBeacon.name, navigator.sendBeacon.length, Object.hasOwn(navigator, 'sendBeacon')],
  async arrives() {
    const key = newKey()
    const queued = navigator.sendBeacon(at('release', { key }), new Blob(['x']))
    return [queued, await (await fetch(at('held', { key, rest: 'released' }))).text()]
  },
  tooLarge: () => navigator.sendBeacon(at('say'), 'x'.repeat(70_000)),
  badUrl: () => outcome(() => navigator.sendBeacon('data:,x')),
  stream: () => outcome(() => navigator.sendBeacon(at('say'), new ReadableStream())),
  wrongThis: () => outcome(() => navigator.sendBeacon.call({}, at('say'))),
}
