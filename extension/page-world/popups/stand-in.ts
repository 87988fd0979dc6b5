/** What a page gets in place of another window's `WindowProxy`, which only a window that took the focus could give. */
import { parse, stringify } from 'devalue'
import type { PopupNavigation, WindowCommand, WindowUpdate } from '../../../framework/shared/protocol/commands/popup.ts'
import { OPENER } from '../../shared/world-keys.ts'
import { holdBlob } from '../blobs.ts'
import type { PageLink } from '../link.ts'
import { StandInEdge } from './edge.ts'
import { createDraft } from './mirror.ts'

let pad: string | undefined

export function navigationTo(url: string, withReferrer = true): PopupNavigation {
  pad ??= URL.createObjectURL(new Blob(['<!doctype html>'], { type: 'text/html' }))
  const { href } = new URL(url || 'about:blank', document.baseURI)
  holdBlob(href)
  const forbidden = document.querySelector('meta[name=referrer][content=no-referrer]')
  return { url: href, pad, referrer: withReferrer && !forbidden ? location.href : undefined }
}

function refusal(): DOMException {
  return new DOMException(
    `Blocked a frame with origin "${origin}" from accessing a cross-origin frame.`,
    'SecurityError',
  )
}

/** What libraries look for on any object that they are given. A real window has none of it. */
const PROBES = /^(?:then|toJSON|nodeType|asymmetricMatch|\$\$typeof|__v_.*|__ob__|_isVue|@@.*)$/

/** Another window, as this document knows it. */
export class OtherWindow {
  closed = false
  readonly standIn: Window
  #draft: Document | undefined
  readonly #edge: StandInEdge

  constructor(
    private readonly link: PageLink,
    private readonly key: string,
    /** Null while it is on another origin. */
    private href: string | null,
  ) {
    this.#edge = new StandInEdge(link, key === OPENER ? 'opener' : 'popup')
    const location = this.#location()
    const members: Record<PropertyKey, unknown> = {
      location,
      close: () => this.#close(),
      focus: () => undefined,
      blur: () => undefined,
      postMessage: (data: unknown, target?: string | WindowPostMessageOptions, transfer?: Transferable[]) => {
        const moved = [...(transfer ?? (typeof target === 'object' ? target.transfer : undefined) ?? [])]
        if (moved.some((item) => item instanceof MessagePort)) throw this.#edge.reached('pass a MessagePort to', [])
        const wanted = (typeof target === 'string' ? target : target?.targetOrigin) ?? '/'
        const targetOrigin = wanted === '*' ? wanted : wanted === '/' ? origin : new URL(wanted).origin
        this.send({ do: 'post', data: this.#encode(data, ['postMessage']), targetOrigin })
      },
    }
    this.standIn = new Proxy(members, {
      get: (_members, name) => {
        if (name === 'closed') return this.closed
        if (Object.hasOwn(members, name) || typeof name === 'symbol' || name === 'then') return members[name]
        if (['window', 'self', 'top', 'parent'].includes(name)) return this.standIn
        if (name === 'frames' || /^\d+$/.test(name)) throw this.#edge.reached('reach the frames of', [])
        if (name === 'opener') return key === OPENER ? null : window
        if (name === 'length') return 0
        if (this.href === null) throw refusal()
        if (name === 'origin') return origin
        if (name in Object.prototype || PROBES.test(name)) return members[name]
        return name === 'document' && this.href === 'about:blank' ? this.#document() : this.#read([name])
      },
      set: (_members, name, value: unknown) => {
        if (name === 'location') location.assign(String(value))
        else if (name === 'opener') this.send({ do: 'disown' })
        else if (this.href === null) throw refusal()
        else this.#assign([String(name)], value)
        return true
      },
    }) as unknown as Window
  }

  send(command: WindowCommand): void {
    this.link.call('toWorker', { topic: 'toWindow', data: { key: this.key, command } })
  }

  onUpdate(update: WindowUpdate): void {
    if ('closed' in update) {
      this.closed ||= update.closed
      this.href = update.href
    } else if ('origin' in update) {
      const event = new MessageEvent('message', { data: parse(update.data) as unknown, origin: update.origin })
      dispatchEvent(Object.defineProperty(event, 'source', { value: this.standIn }))
    } else {
      // In a microtask of its own, so that what it throws is an error of the page.
      queueMicrotask(() => {
        const args = parse(update.args) as unknown[]
        const owner = update.path
          .slice(0, -1)
          .reduce((object: object, name) => Reflect.get(object, name) as object, window)
        const name = update.path.at(-1)!
        if (update.assign) Reflect.set(owner, name, args[0])
        else {
          const result: unknown = Reflect.apply(Reflect.get(owner, name) as () => unknown, owner, args)
          // The caller has got an object in its place, which counts as true.
          if (!result && result !== undefined) this.#edge.reachedFromOther('get the result of', update.path)
        }
      })
    }
  }

  #close(): void {
    if (this.key === OPENER) return
    this.closed = true
    this.send({ do: 'close' })
  }

  #location(): Location {
    const assign = (url: string): void => this.send({ do: 'go', destination: navigationTo(String(url)) })
    const here = (): URL => {
      if (this.href === null) throw refusal()
      return new URL(this.href)
    }
    const methods = {
      assign,
      replace: assign,
      reload: this.#member(['location', 'reload']),
      toString: () => here().href,
    }
    return new Proxy(methods, {
      get: (_methods, name) => (Reflect.get(methods, name) ?? Reflect.get(here(), name)) as unknown,
      set: (_methods, name, value: string) => {
        assign(name === 'href' ? value : Object.assign(here(), { [name]: value }).href)
        return true
      },
    }) as unknown as Location
  }

  #encode(value: unknown, path: string[]): string {
    // What no window could send fails as it does in Chrome.
    if (path[0] === 'postMessage') structuredClone(value)
    try {
      return stringify(structuredClone(value))
    } catch {
      throw this.#edge.reached('pass a function, a file or a node to', path)
    }
  }

  #read(path: string[]): unknown {
    this.#edge.noteRead(path)
    return this.#member(path)
  }

  /** The other window's globals can be called and set, but not read: the answer would come too late. */
  #member(path: string[]): unknown {
    const call = (...args: unknown[]): unknown => {
      this.send({ do: 'reach', path, args: this.#encode(args, path), assign: false })
      this.#edge.noteUse(path)
      return this.#edge.resultOf(path)
    }
    return new Proxy(call, {
      get: (_call, name) => {
        if (name === Symbol.toPrimitive) throw this.#edge.reached('read', path)
        const isOwn = typeof name === 'symbol' || PROBES.test(name) || ['apply', 'bind', 'call'].includes(name)
        return isOwn ? (Reflect.get(call, name) as unknown) : this.#read([...path, name])
      },
      set: (_call, name, value: unknown) => (this.#assign([...path, String(name)], value), true),
    })
  }

  #assign(path: string[], value: unknown): void {
    this.send({ do: 'reach', path, args: this.#encode([value], path), assign: true })
    this.#edge.noteUse(path.slice(0, -1))
  }

  #document(): Document {
    return (this.#draft ??= createDraft((html, isLive) => this.send({ do: 'write', html, isLive })))
  }
}
