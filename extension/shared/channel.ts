type Side = 'page' | 'content'
type Handler = (args: never, element?: Element) => unknown

// A page may replace these once its own scripts run.
const { stringify, parse } = JSON
const { addEventListener, dispatchEvent } = EventTarget.prototype
const OwnInputEvent = InputEvent

const OFFER = 'ridealong:offer'
const ASK = 'ridealong:ask'

/** Only the DOM is shared between worlds. A target range carries any node there, even out of a closed shadow root. */
function carry(type: string, data: string, node?: Node): Event {
  const range = node && new StaticRange({ startContainer: node, startOffset: 0, endContainer: node, endOffset: 0 })
  return new OwnInputEvent(type, { data, targetRanges: range ? [range] : [] })
}

function carried(event: Event): Node | undefined {
  return (event as InputEvent).getTargetRanges()[0]?.startContainer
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
      const offer = (): void => void dispatchEvent.call(window, carry(OFFER, '', node))
      addEventListener.call(window, ASK, offer, options)
      addEventListener.call(node, OFFER, () => done.abort())
      offer()
      return
    }
    const accept = (event: Event): void => {
      const node = carried(event)
      if (!node) return
      done.abort()
      this.#bind(node)
      dispatchEvent.call(node, carry(OFFER, ''))
      this.#onOpen()
    }
    addEventListener.call(window, OFFER, accept, options)
    dispatchEvent.call(window, carry(ASK, ''))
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
    dispatchEvent.call(this.#node, carry(`call:${other}`, stringify({ name, args }), element))
    const { result, error } = parse(this.#answer ?? '{}') as { result?: unknown; error?: string }
    this.#answer = undefined
    if (error !== undefined) throw new Error(error)
    return result
  }

  #bind(node: Node): void {
    this.#node = node
    addEventListener.call(node, `answer:${this.#side}`, (event) => {
      this.#answer = (event as InputEvent).data ?? undefined
    })
    addEventListener.call(node, `call:${this.#side}`, (event) => {
      let answer: string
      try {
        const { name, args } = parse((event as InputEvent).data ?? '') as { name: string; args: never }
        answer = stringify({ result: this.#handlers.get(name)?.(args, carried(event) as Element | undefined) })
      } catch (error) {
        answer = stringify({ error: error instanceof Error ? error.message : 'a handler failed' })
      }
      dispatchEvent.call(node, carry(this.#side === 'page' ? 'answer:content' : 'answer:page', answer))
    })
  }
}
