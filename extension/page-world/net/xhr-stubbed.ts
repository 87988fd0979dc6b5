import { tryJson } from '../../../framework/shared/json.ts'
import type { Order } from '../../../framework/shared/protocol/net/orders.ts'
import { concat, payloadBytes } from '../../../framework/shared/protocol/net/payload.ts'
import { shadow } from './patch.ts'
import { withoutFragment } from './tap.ts'

const NO_RESPONSE = {
  status: 0,
  statusText: '',
  responseURL: '',
  getAllResponseHeaders: () => '',
  getResponseHeader: () => null,
}
const SHADOWED = [...Object.keys(NO_RESPONSE), 'readyState', 'response', 'responseText', 'responseXML']

/** Plays the browser's part for a request that is never sent: https://xhr.spec.whatwg.org/#the-send()-method */
export class StubbedXhr {
  readonly #chunks: Uint8Array[] = []
  #decoder = new TextDecoder()
  readonly #timer: number | undefined
  #headers = new Headers()
  #text = ''
  #active = true

  constructor(
    private readonly xhr: XMLHttpRequest,
    private readonly url: string,
    private readonly uploads: boolean,
  ) {
    if (xhr.timeout > 0) this.#timer = setTimeout(() => this.#fail('timeout'), xhr.timeout)
  }

  start(): void {
    this.#progress('loadstart')
  }

  obey(order: Order): void {
    if (!this.#active) return
    if (order.do === 'respond') this.#respond(order)
    else if (order.do === 'data') this.#receive(payloadBytes(order.data))
    else if (order.do === 'end') this.#finish()
    else this.#fail('error')
  }

  abort(): void {
    this.#fail('abort')
    if (this.xhr.readyState === 4 && Object.hasOwn(this.xhr, 'readyState'))
      shadow(this.xhr, { ...NO_RESPONSE, readyState: 0 })
  }

  /** Gives the object back to the browser. */
  undo(): void {
    this.#stop()
    for (const name of SHADOWED) Reflect.deleteProperty(this.xhr, name)
  }

  #stop(): void {
    this.#active = false
    clearTimeout(this.#timer)
  }

  #respond({ status, statusText, headers, redirectedTo }: Extract<Order, { do: 'respond' }>): void {
    for (const type of this.uploads ? ['loadstart', 'progress', 'load', 'loadend'] : []) {
      this.xhr.upload.dispatchEvent(new ProgressEvent(type, { lengthComputable: true, loaded: 1, total: 1 }))
    }
    this.#headers = new Headers(headers)
    if (this.xhr.responseType !== 'json') this.#decoder = decoderFor(this.#headers.get('content-type') ?? '')
    this.#enter(2, {
      status,
      statusText,
      responseURL: redirectedTo ?? withoutFragment(this.url),
      getAllResponseHeaders: () => Array.from(this.#headers, ([name, value]) => `${name}: ${value}\r\n`).join(''),
      getResponseHeader: (name: string) => this.#headers.get(name),
    })
  }

  #receive(bytes: Uint8Array): void {
    if (bytes.length === 0) return
    this.#chunks.push(bytes)
    this.#text += this.#decoder.decode(bytes, { stream: true })
    this.#enter(3, /^(?:text)?$/.test(this.xhr.responseType) ? { response: this.#text, responseText: this.#text } : {})
    if (this.#active) this.#progress('progress')
  }

  #finish(): void {
    this.#stop()
    const { responseType } = this.xhr
    const type = this.#headers.get('content-type')?.split(';')[0] ?? ''
    const markup = type.endsWith('xml')
      ? 'text/xml'
      : responseType === 'document' && type === 'text/html'
        ? type
        : undefined
    const parsed =
      markup && /^(?:document)?$/.test(responseType) ? new DOMParser().parseFromString(this.#text, markup) : null
    const values: Record<string, unknown> = parsed ? { responseXML: parsed } : {}
    if (responseType === 'json') values.response = tryJson(this.#text) ?? null
    if (responseType === 'arraybuffer') values.response = concat(this.#chunks).buffer
    if (responseType === 'blob') values.response = new Blob([concat(this.#chunks)], { type })
    if (responseType === 'document') values.response = parsed
    this.#enter(4, values)
    this.#progress('load')
    this.#progress('loadend')
  }

  #fail(type: 'abort' | 'error' | 'timeout'): void {
    if (!this.#active) return
    this.#stop()
    this.#chunks.length = 0
    const uploading = this.xhr.readyState === 1
    this.#enter(4, NO_RESPONSE)
    for (const event of uploading ? [type, 'loadend'] : []) this.xhr.upload.dispatchEvent(new ProgressEvent(event))
    this.#progress(type)
    this.#progress('loadend')
  }

  #enter(readyState: number, values: Record<string, unknown>): void {
    shadow(this.xhr, { ...values, readyState })
    this.xhr.dispatchEvent(new Event('readystatechange'))
  }

  #progress(type: string): void {
    const loaded = this.#chunks.reduce((size, chunk) => size + chunk.length, 0)
    const total = loaded > 0 ? Number(this.#headers.get('content-length')) : 0
    this.xhr.dispatchEvent(new ProgressEvent(type, { loaded, total, lengthComputable: total > 0 }))
  }
}

function decoderFor(contentType: string): TextDecoder {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(contentType)?.[1])
  } catch {
    return new TextDecoder()
  }
}
