import { at, newKey, next, otherOrigin, outcome, shapeOf, type Cases } from './probes.ts'

const EVENTS = ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend']

interface Plan {
  method?: string
  body?: XMLHttpRequestBodyInit
  before?(xhr: XMLHttpRequest): void
  after?(xhr: XMLHttpRequest): void
}

async function readable(response: unknown): Promise<unknown> {
  if (response instanceof Blob) return [response.type, await response.text()]
  if (response instanceof ArrayBuffer) return [...new Uint8Array(response)]
  return response instanceof Document ? response.documentElement.outerHTML : response
}

export async function run(url: string, { method = 'GET', body, before, after }: Plan = {}): Promise<unknown> {
  const xhr = new XMLHttpRequest()
  // How often progress is reported depends on how the bytes arrive.
  const events = new Set<string>()
  for (const type of EVENTS) {
    xhr.addEventListener(type, () => events.add(type === 'progress' ? type : `${type} ${xhr.readyState} ${xhr.status}`))
    xhr.upload.addEventListener(type, () => events.add(`upload ${type}`))
  }
  xhr.open(method, url)
  before?.(xhr)
  const ended = next(xhr, 'loadend')
  xhr.send(body)
  after?.(xhr)
  await ended
  const { readyState, status, statusText, responseURL } = xhr
  const text = await outcome(() => xhr.responseText)
  const response = await readable(xhr.response)
  const type = xhr.getResponseHeader('Content-Type')
  return JSON.stringify({
    events: [...events],
    readyState,
    status,
    statusText,
    responseURL,
    text,
    response,
    type,
  }).replace(/WebKitFormBoundary\w+/g, '')
}

const typed = (responseType: XMLHttpRequestResponseType, type: string, text: string): Promise<unknown> =>
  run(at('say', { type, text }), { before: (xhr) => (xhr.responseType = responseType) })

/** Those that a stub can stand in for, too. */
export const answerCases: Cases = {
  text: () => run(at('say', { text: 'héllo', status: 404 })),
  json: () => typed('json', 'application/json', '{"a":1}'),
  badJson: () => typed('json', 'application/json', '{'),
  buffer: () => typed('arraybuffer', 'text/plain', 'hi'),
  blob: () => typed('blob', 'text/csv', 'hi'),
  document: () => typed('document', 'text/html', '<p>hi'),
  upload: () => run(at('say', { text: 'ok' }), { method: 'POST', body: 'sent' }),
  dropped: () => run(at('drop')),
}

export const cases: Cases = {
  ...answerCases,
  shape: () => [shapeOf(XMLHttpRequest), Reflect.ownKeys(new XMLHttpRequest())],
  subclass: () =>
    new (class extends XMLHttpRequest {
      own = 1
    })().own,
  withoutNew: () => outcome(() => (XMLHttpRequest as unknown as () => void)()),
  headers: () =>
    run(at('echo'), {
      method: 'post',
      body: new URLSearchParams({ a: 'b' }),
      before: (xhr) => xhr.setRequestHeader('X-A', '1'),
    }),
  redirect: () => run(at('redirect', { to: at('say', { text: 'there' }) })),
  forbidden: () => run(otherOrigin + at('say')),
  abort: () => run(at('held', { key: newKey() }), { after: (xhr) => xhr.abort() }),
  timeout: () => run(at('held', { key: newKey() }), { before: (xhr) => (xhr.timeout = 20) }),
  sendUnopened: () => outcome(() => new XMLHttpRequest().send()),
  badMethod: () => outcome(() => new XMLHttpRequest().open('TRACE', '/')),
  sendTwice() {
    const xhr = new XMLHttpRequest()
    xhr.open('GET', at('say'))
    xhr.send()
    return outcome(() => xhr.send())
  },
  async synchronous() {
    const get = (url: string): string => {
      const xhr = new XMLHttpRequest()
      xhr.open('GET', url, false)
      xhr.send()
      return xhr.responseText
    }
    return [get(at('say', { text: 'now' })), await outcome(() => get(at('drop')))]
  },
  async reused() {
    const xhr = new XMLHttpRequest()
    const texts: string[] = []
    for (const text of ['one', 'two']) {
      xhr.open('GET', at('say', { text }))
      xhr.send()
      await next(xhr, 'load')
      texts.push(xhr.responseText)
    }
    return texts
  },
}
