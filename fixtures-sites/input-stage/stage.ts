/** Shows a piece of markup, and writes down every input event in it and the state that it ends in. */

const TYPES = `pointerover pointerenter pointerdown pointermove pointerup pointercancel pointerout pointerleave
  gotpointercapture lostpointercapture mouseover mouseenter mousedown mousemove mouseup mouseout mouseleave click
  auxclick dblclick contextmenu wheel keydown keypress keyup beforeinput textInput input change search focus blur
  focusin focusout submit reset invalid cancel beforetoggle dragstart drag dragenter dragover dragleave drop dragend`

const FIELDS = `bubbles cancelable composed detail button buttons clientX clientY pageX pageY offsetX offsetY pointerId
  pointerType isPrimary pressure altKey ctrlKey metaKey shiftKey deltaX deltaY deltaMode key code location repeat
  keyCode charCode which inputType data newState`.split(/\s+/)

const STATES = ['--hover', '--active', '--focus', '--visible', '--within']

let log: string[] = []
let isTrusted = false
const seen = new WeakSet<Event>()

function nameOf(node: unknown): string {
  if (node instanceof Element) return node.id ? `#${node.id}` : node.localName
  if (node instanceof Text) return `${nameOf(node.parentNode)}.text`
  return node instanceof Node ? node.nodeName : node === window ? 'window' : 'none'
}

function nameOfRange({ startContainer, startOffset, endContainer, endOffset }: AbstractRange): string {
  return `${nameOf(startContainer)}:${startOffset}-${nameOf(endContainer)}:${endOffset}`
}

function focused(): string {
  return nameOf(document.activeElement?.shadowRoot?.activeElement ?? document.activeElement)
}

function record(event: Event): void {
  if (seen.has(event)) return
  seen.add(event)
  if (event.type === 'keydown' || event.type === 'pointerdown') isTrusted ||= event.isTrusted
  const [target] = event.composedPath()
  const parts = [event.type, nameOf(target), event.constructor.name, `focus=${focused()}`]
  for (const field of FIELDS) {
    const value: unknown = Reflect.get(event, field)
    // A constructed mouse event rounds its point before it works out the offset, and a real one after.
    if (field.startsWith('offset') && !event.type.includes('pointer')) continue
    if (value) parts.push(value === true ? field : `${field}=${JSON.stringify(value)}`)
  }
  if ('relatedTarget' in event && event.relatedTarget) parts.push(`related=${nameOf(event.relatedTarget)}`)
  if (event instanceof SubmitEvent) parts.push(`submitter=${nameOf(event.submitter)}`)
  if (event instanceof InputEvent) parts.push(...event.getTargetRanges().map(nameOfRange))
  if (event instanceof DragEvent && event.dataTransfer) {
    const { types, effectAllowed, dropEffect } = event.dataTransfer
    parts.push(`types=${types.join()} allowed=${effectAllowed} effect=${dropEffect}`)
  }
  if (target instanceof HTMLInputElement) parts.push(`value=${target.value}`)
  log.push(parts.join(' '))
}

function listenOn(target: EventTarget): void {
  for (const type of TYPES.split(/\s+/)) target.addEventListener(type, record, { capture: true, passive: false })
}

function stateOf(element: Element): string {
  const style = getComputedStyle(element)
  const parts = [nameOf(element), ...STATES.map((state) => style.getPropertyValue(state).trim())]
  for (const field of [
    'value',
    'checked',
    'selected',
    'open',
    'selectionStart',
    'selectionEnd',
    'scrollTop',
    'scrollLeft',
  ]) {
    const value: unknown = Reflect.get(element, field)
    if (value) parts.push(`${field}=${JSON.stringify(value)}`)
  }
  if (element.matches(':popover-open')) parts.push('popover-open')
  return parts.filter(Boolean).join(' ')
}

function selection(): string {
  const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection()!
  const text = getSelection()!.toString()
  const isEditing = document.activeElement instanceof HTMLElement && document.activeElement.isContentEditable
  // Outside an editor, only what is highlighted counts.
  if (!isEditing) return JSON.stringify(text.trim())
  return `${JSON.stringify(text)} ${nameOf(anchorNode)}:${anchorOffset}-${nameOf(focusNode)}:${focusOffset}`
}

const stage = {
  wasTrusted: (): boolean => isTrusted,

  note(value: unknown): void {
    log.push(`note ${JSON.stringify(value)}`)
  },

  mount(html: string): void {
    document.body.setHTMLUnsafe(html)
    for (const script of document.body.querySelectorAll('script')) {
      script.replaceWith(Object.assign(document.createElement('script'), { text: script.text }))
    }
    for (const { shadowRoot } of document.body.querySelectorAll('*')) if (shadowRoot) listenOn(shadowRoot)
    scrollTo(0, 0)
    log = []
  },

  /** Chrome updates hover with the next frame. */
  async settle(frames: number): Promise<void> {
    for (let still = 0, before = ''; still < frames; still++) {
      await new Promise(requestAnimationFrame)
      const now = [...document.querySelectorAll('*')].map(({ scrollTop, scrollLeft }) => scrollTop + scrollLeft).join()
      if (before && now !== before) still = 0
      before = now
    }
  },

  report(): string[] {
    const elements = [document.documentElement, ...document.body.querySelectorAll('[id]')]
    const editable = [...document.querySelectorAll('[contenteditable]')].map(({ innerHTML }) => innerHTML)
    return [...log, '--', `focus=${focused()} selection=${selection()}`, ...elements.map(stateOf), ...editable]
  },
}

listenOn(window)
// Chrome fires the enter and leave events only if a node listens for them.
listenOn(document)
Object.assign(window, stage)
