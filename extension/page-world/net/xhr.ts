import { type HeaderList, type RequestChanges, MAX_BODY_BYTES } from '../../../framework/shared/protocol/net/orders.ts'
import { payloadBytes } from '../../../framework/shared/protocol/net/payload.ts'
import { copyBody } from './copy-body.ts'
import { listen, wrapClass, wrapMethod } from './patch.ts'
import { ABORTED, absoluteUrl, type Call, FAILED, isNetworkUrl, type Tap, withoutFragment } from './tap.ts'
import { StubbedXhr } from './xhr-stubbed.ts'

interface Opened {
  method: string
  url: string
  /** `async`, user and password. */
  rest: unknown[]
  headers: HeaderList
  call?: Call
  stubbed?: StubbedXhr
  answered?: boolean
  /** It is being sent after it was held, and the page has had its loadstart. */
  resuming?: boolean
  /** How much of `responseText` has been reported. */
  reported: number
}

const { open, send, setRequestHeader } = XMLHttpRequest.prototype
const opened = new WeakMap<XMLHttpRequest, Opened>()

export function hookXhr(tap: Tap): void {
  const { prototype } = XMLHttpRequest
  // Our listeners have to be the first: the page's own may reopen the object, or change the parsed response.
  wrapClass('XMLHttpRequest', (create) => observe(create()))

  wrapMethod(prototype, 'open', (xhr, args, original) => {
    const [method, url, ...rest] = args
    const before = opened.get(xhr)
    const next: Opened = { method: String(method).toUpperCase(), url: absoluteUrl(url), rest, headers: [], reported: 0 }
    before?.stubbed?.undo()
    // Set first, because `open` fires readystatechange, from which a page can already set headers and send.
    if (xhr instanceof XMLHttpRequest) opened.set(xhr, next)
    try {
      original(...args)
    } catch (error) {
      if (before) opened.set(xhr, before)
      else opened.delete(xhr)
      throw error
    }
    before?.call?.end(ABORTED)
  })

  wrapMethod(prototype, 'setRequestHeader', (xhr, args, original) => {
    original(...args)
    opened.get(xhr)?.headers.push([String(args[0]), String(args[1])])
  })

  wrapMethod(prototype, 'send', (xhr, args, original) => {
    const state = opened.get(xhr)
    if (state?.stubbed)
      throw new DOMException(
        "Failed to execute 'send' on 'XMLHttpRequest': The object's state must be OPENED.",
        'InvalidStateError',
      )
    if (!state || state.call || xhr.readyState !== 1 || !isNetworkUrl(state.url)) return original(...args)
    const { method, url, headers, rest } = state
    // A synchronous request cannot wait for Node.
    const isAsync = rest.length === 0 || Boolean(rest[0])
    const held = isAsync && tap.holds(url)
    const body = method === 'GET' || method === 'HEAD' ? undefined : copyBody(args[0])
    const call = (state.call = tap.start(
      { type: 'xhr', method, url, headers, held, credentials: xhr.withCredentials ? 'include' : undefined },
      body,
    ))
    if (held) return hold(xhr, state, call, args[0])
    if (!isAsync) tap.flush()
    try {
      original(...args)
    } catch (error) {
      call.end(FAILED)
      throw error
    }
  })

  wrapMethod(prototype, 'abort', (xhr, args, original) => {
    const stubbed = opened.get(xhr)?.stubbed
    return stubbed ? stubbed.abort() : original(...args)
  })
}

function observe(xhr: XMLHttpRequest): XMLHttpRequest {
  let failing: Call | undefined
  listen(xhr, 'loadstart', (event) => opened.get(xhr)?.resuming && event.stopImmediatePropagation())
  listen(xhr, 'readystatechange', () => {
    const state = opened.get(xhr)
    if (!state?.call || xhr.readyState < 2) return
    // Which failure it is comes with the next event, by when the page may have reopened the object.
    if (xhr.readyState === 4 && xhr.status === 0) [failing, state.call] = [state.call, undefined]
    else progress(xhr, state, state.call)
  })
  for (const [type, failure] of Object.entries({ error: FAILED, abort: ABORTED, timeout: 'net::ERR_TIMED_OUT' })) {
    listen(xhr, type, () => failing?.end(failure))
  }
  return xhr
}

function progress(xhr: XMLHttpRequest, state: Opened, call: Call): void {
  if (!state.answered) {
    state.answered = true
    const lines = xhr.getAllResponseHeaders().matchAll(/^([^:]+): (.*)\r$/gm)
    const headers = Array.from(lines, ([, name = '', value = '']): HeaderList[0] => [name.trim(), value])
    const redirectedTo = xhr.responseURL === withoutFragment(state.url) ? undefined : xhr.responseURL
    call.response(xhr.status, xhr.statusText, headers, { redirectedTo })
  }
  const isText = xhr.responseType === '' || xhr.responseType === 'text'
  if (isText && state.reported <= MAX_BODY_BYTES && xhr.responseText.length > state.reported) {
    call.chunk(xhr.responseText.slice(state.reported))
    state.reported = xhr.responseText.length
  }
  if (xhr.readyState < 4) return

  state.call = undefined
  const response: unknown = xhr.response
  if (response instanceof Blob) {
    const finish = (bytes: ArrayBuffer): void => {
      call.chunk(new Uint8Array(bytes))
      call.end()
    }
    return void response
      .slice(0, MAX_BODY_BYTES + 1)
      .arrayBuffer()
      .then(finish, () => call.end(FAILED))
  }
  if (response instanceof ArrayBuffer) call.chunk(new Uint8Array(response))
  else if (response instanceof Document) call.chunk(new XMLSerializer().serializeToString(response))
  else if (!isText && response !== null) call.chunk(JSON.stringify(response))
  call.end()
}

function hold(xhr: XMLHttpRequest, state: Opened, call: Call, body: Parameters<XMLHttpRequest['send']>[0]): void {
  const stubbed = (state.stubbed = new StubbedXhr(xhr, state.url, body !== undefined && body !== null))
  const resume = (changes: RequestChanges): void => {
    stubbed.undo()
    state.stubbed = undefined
    if (changes.url || changes.method || changes.headers) {
      state.url = changes.url ?? state.url
      Reflect.apply(open, xhr, [changes.method ?? state.method, state.url, ...state.rest])
      for (const [name, value] of changes.headers ?? state.headers) setRequestHeader.call(xhr, name, value)
    }
    state.resuming = true
    send.call(xhr, changes.body ? payloadBytes(changes.body) : body)
  }
  call.onOrder((order) => (order.do === 'continue' ? resume(order) : stubbed.obey(order)))
  stubbed.start()
}
