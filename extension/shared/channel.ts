type Side = 'page' | 'content'
type Handler = (args: never, element?: Element) => unknown

// A page may replace these once its own scripts run.
const { stringify, parse } = JSON
const { addEventListener, dispatchEvent } = EventTarget.prototype
const [OwnCustomEvent, OwnHighlight] = [CustomEvent, Highlight]
const { CSS, StaticRange } = window

const OFFER = 'ridealong:offer'
const ASK = 'ridealong:ask'

const CARGO = 'ridealong'

/**
 * Only the DOM is shared between worlds, and an event's targets are cut off at a shadow root. A highlight holds any
 * node as it is, and is gone again before a frame could be drawn.
 */
function send(target: EventTarget, type: string, detail: string, node?: Node): void {
  if (node) {
    const range = new StaticRange({ startContainer: node, startOffset: 0, endContainer: node, endOffset: 0 })
    CSS.highlights.set(CARGO, new OwnHighlight(range))
  }
  dispatchEvent.call(target, new OwnCustomEvent(type, { detail: `${node ? '+' : '-'}${detail}` }))
  if (node) CSS.highlights.delete(CARGO)
}

function received(event: Event): { detail: string; node?: Node } {
  const detail = String((event as CustomEvent).detail)
  const [range] = (detail.startsWith('+') && CSS.highlights.get(CARGO)) || []
  return { detail: detail.slice(1), node: range?.startContainer }
}

/**
 * Synchronous calls between the content script and the page's own world, as events on a node that is in no document.
 * The page can take part in this, so the content script trusts nothing that it is told.
 */
export class Channel {
  readonly #handlers = new Map<string, Handler>()
  readonly #side: Side
  readonly #onOpen: () => void
  #node: Node | undefined
  #answer: string | undefined

  constructor(side: Side, onOpen: () => void = () => undefined) {
    this.#side = side
    this.#onOpen = onOpen
  }

  /** Finds the other side, whichever of the two starts first. */
  open(): void {
    const done = new AbortController()
    const options = { capture: true, signal: done.signal }
    if (this.#side === 'content') {
      const node = document.createElement('span')
      this.#bind(node)
      const offer = (): void => send(window, OFFER, '', node)
      addEventListener.call(window, ASK, offer, options)
      addEventListener.call(node, OFFER, () => done.abort())
      offer()
      return
    }
    const accept = (event: Event): void => {
      const { node } = received(event)
      if (!node) return
      done.abort()
      this.#bind(node)
      send(node, OFFER, '')
      this.#onOpen()
    }
    addEventListener.call(window, OFFER, accept, options)
    send(window, ASK, '')
  }

  get isOpen(): boolean {
    return this.#node !== undefined
  }

  handle(name: string, handler: Handler): void {
    this.#handlers.set(name, handler)
  }

  /** The other side's answer, through JSON; `undefined` if it has no such handler. What it throws is thrown here. */
  call(name: string, args?: unknown, element?: Element): unknown {
    if (!this.#node) return undefined
    this.#answer = undefined
    const other: Side = this.#side === 'page' ? 'content' : 'page'
    send(this.#node, `call:${other}`, stringify({ name, args }), element)
    const { result, error } = parse(this.#answer ?? '{}') as { result?: unknown; error?: string }
    this.#answer = undefined
    if (error !== undefined) throw new Error(error)
    return result
  }

  #bind(node: Node): void {
    this.#node = node
    addEventListener.call(node, `answer:${this.#side}`, (event) => {
      this.#answer = received(event).detail
    })
    addEventListener.call(node, `call:${this.#side}`, (event) => {
      let answer: string
      try {
        const { detail, node: element } = received(event)
        // The handler may run the page's code.
        CSS.highlights.delete(CARGO)
        const { name, args } = parse(detail) as { name: string; args: never }
        answer = stringify({ result: this.#handlers.get(name)?.(args, element as Element | undefined) })
      } catch (error) {
        answer = stringify({ error: error instanceof Error ? error.message : 'a handler failed' })
      }
      send(node, this.#side === 'page' ? 'answer:content' : 'answer:page', answer)
    })
  }
}
