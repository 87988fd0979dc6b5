import { at, newKey, next, otherOrigin, outcome, shapeOf, type Cases } from './probes.ts'

function seen(response: Response): object {
  const { status, statusText, ok, type, redirected, url, bodyUsed } = response
  const own = Reflect.ownKeys(response)
  return {
    status,
    statusText,
    ok,
    type,
    redirected,
    url,
    bodyUsed,
    own,
    is: response instanceof Response,
    hasBody: response.body !== null,
  }
}

async function sent(input: RequestInfo | URL, init?: RequestInit): Promise<unknown> {
  const { method, headers, body } = (await (await fetch(input, init)).json()) as {
    method: string
    headers: object
    body: string
  }
  return JSON.stringify({ method, headers, body }).replace(/WebKitFormBoundary\w+/g, 'boundary')
}

const post = (body: BodyInit): Promise<unknown> => sent(at('echo'), { method: 'POST', body })
const decode = (bytes?: Uint8Array): string => new TextDecoder().decode(bytes)
const release = (key: string): Promise<Response> => fetch(at('release', { key }))

async function hungUp(stop: (response: Response) => unknown): Promise<string> {
  const key = newKey()
  await stop(await fetch(at('held', { key, first: 'one' })))
  return (await fetch(at('closed', { key }))).text()
}

export const cases: Cases = {
  shape: () => [fetch.name, fetch.length, String(fetch).includes('[native code]'), shapeOf(Response)],
  promise: () => fetch(at('say')) instanceof Promise,
  response: async () => seen(await fetch(at('say', { text: 'hi', status: 404 }))),
  empty: async () => seen(await fetch(at('say', { status: 204 }))),
  head: async () => seen(await fetch(at('say'), { method: 'HEAD' })),
  fixedHeaders: async () => outcome(async () => (await fetch(at('say'))).headers.set('a', 'b')),
  redirect: async () => seen(await fetch(at('redirect', { to: at('say') }))),
  manualRedirect: async () => seen(await fetch(at('redirect', { to: at('say') }), { redirect: 'manual' })),
  refusedRedirect: () => outcome(() => fetch(at('redirect', { to: at('say') }), { redirect: 'error' })),
  repeatedPost: () => sent(at('redirect', { to: at('echo'), status: 307 }), { method: 'POST', body: 'again' }),
  cors: async () => seen(await fetch(otherOrigin + at('say', { cors: 1 }), { headers: { 'x-a': '1' } })),
  opaque: async () => seen(await fetch(otherOrigin + at('say'), { mode: 'no-cors' })),
  forbidden: () => outcome(() => fetch(otherOrigin + at('say'))),
  dropped: () => outcome(() => fetch(at('drop'))),
  badUrl: () => outcome(() => fetch('http://')),
  // oxlint-disable-next-line unicorn/no-invalid-fetch-options -- the fault is the case
  bodyOnGet: () => outcome(() => fetch(at('say'), { body: 'x' })),
  wrongThis: () => outcome(() => ({ fetch }).fetch(at('say'))),
  dataUrl: async () => (await fetch('data:,hi')).text(),
  get: () =>
    sent(new URL(at('echo'), location.href), { headers: { 'X-A': '1' }, referrerPolicy: 'origin', cache: 'no-store' }),
  text: () => post('héllo'),
  parameters: () => post(new URLSearchParams({ a: 'b c' })),
  blob: () => post(new Blob(['x'], { type: 'a/b' })),
  bytes: () => post(new Uint8Array([104, 105])),
  async form() {
    const form = new FormData()
    form.set('file', new File(['x'], 'x.txt'))
    return post(form)
  },
  async request() {
    const request = new Request(at('echo'), { method: 'PUT', body: 'once', keepalive: true, referrer: '' })
    return [await sent(request), request.bodyUsed, await outcome(() => fetch(request))]
  },
  async readOnce() {
    const response = await fetch(at('say', { text: '[1]' }))
    const [stream, copy] = [response.body, response.clone()]
    return [
      stream instanceof ReadableStream,
      await response.json(),
      response.bodyUsed,
      await outcome(() => response.text()),
      await copy.text(),
    ]
  },
  async cached() {
    const cache = await caches.open(newKey())
    await cache.put('/x', await fetch(at('say', { text: 'kept' })))
    return (await cache.match('/x'))?.url
  },
  async streams() {
    const key = newKey()
    const response = await fetch(at('held', { key, first: 'one', rest: 'two' }))
    const reader = response.body!.getReader()
    const first = decode((await reader.read()).value)
    await release(key)
    return [first, response.bodyUsed, response.body!.locked, decode((await reader.read()).value), await reader.read()]
  },
  async lockedStream() {
    const key = newKey()
    const response = await fetch(at('held', { key, first: 'one' }))
    response.body!.getReader()
    await release(key)
    return [await outcome(() => response.text()), await outcome(() => response.clone())]
  },
  async ownBuffer() {
    const key = newKey()
    const reader = (await fetch(at('held', { key, first: 'one' }))).body!.getReader({ mode: 'byob' })
    const first = decode((await reader.read(new Uint8Array(8))).value)
    await release(key)
    return [first, (await reader.read(new Uint8Array(8))).done]
  },
  async brokenStream() {
    const key = newKey()
    const reader = (await fetch(at('held', { key, first: 'one', break: 1 }))).body!.getReader()
    await reader.read()
    await release(key)
    return outcome(() => reader.read())
  },
  cancel: () => hungUp((response) => response.body!.cancel()),
  cancelThroughPipe: () =>
    hungUp((response) => response.body!.pipeThrough(new TextDecoderStream()).getReader().cancel()),
  abortedBefore: () => outcome(() => fetch(at('say'), { signal: AbortSignal.abort('why') })),
  abortedWaiting() {
    const controller = new AbortController()
    const answer = outcome(() => fetch(at('held', { key: newKey() }), { signal: controller.signal }))
    controller.abort()
    return answer
  },
  async abortedReading() {
    const [controller, key] = [new AbortController(), newKey()]
    const response = await fetch(at('held', { key, first: 'one' }), { signal: controller.signal })
    const text = outcome(() => response.text())
    controller.abort()
    return [await text, await (await fetch(at('closed', { key }))).text()]
  },
  async abortedStreaming() {
    const controller = new AbortController()
    const reader = (
      await fetch(at('held', { key: newKey(), first: 'one' }), { signal: controller.signal })
    ).body!.getReader()
    await reader.read()
    controller.abort()
    return outcome(() => reader.read())
  },
  async unhandled() {
    void fetch(at('drop'))
    const event = await next<PromiseRejectionEvent>(window, 'unhandledrejection')
    event.preventDefault()
    return String(event.reason)
  },
}
