/** The recorder's controls on the page. The page hears none of their events, and no locator or tree reaches them. */
import type { RecorderMessage } from '../../../framework/shared/protocol/commands/recorder.ts'
import { ASSERTION_KINDS } from '../../../framework/shared/protocol/recording.ts'
import { OWN_UI } from '../dom/shadow-roots.ts'
import type { DocumentRecording } from './take.ts'

type Button = Extract<RecorderMessage, { pressed: string }>['pressed'] | 'move'

export const MOUSE_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'dblclick',
  'auxclick',
  'contextmenu',
] as const
const LABELS = { text: 'Text', visible: 'Visible', tree: 'Tree', screenshot: 'Screenshot' }
const STYLE = `
  :host { all: initial !important; position: fixed !important; inset: 0 !important; pointer-events: none !important;
    z-index: 2147483647 !important; display: block !important }
  :host::backdrop { display: none !important }
  .bar { position: absolute; bottom: 12px; left: 50%; translate: -50%; display: flex; align-items: center; gap: 2px;
    height: 36px; padding: 0 4px; border-radius: 10px; background: #1c1f26; color: #f2f4f7; white-space: nowrap;
    font: 500 12px system-ui, sans-serif; box-shadow: 0 0 0 1px #fff3, 0 4px 16px #0005; pointer-events: auto;
    user-select: none; direction: ltr }
  .bar.top { top: 12px; bottom: auto }
  button { all: unset; padding: 0 9px; height: 28px; border-radius: 7px; cursor: pointer; text-align: center }
  button:hover { background: #fff2 }
  button[aria-pressed=true] { background: #2563eb }
  [name=pause], [name=resume] { width: 48px }
  [name=stop] { width: 36px; background: #c62828 }
  [name=stop]:hover { background: #e03131 }
  .state { width: 104px }
  .state::before { content: ''; display: inline-block; width: 8px; height: 8px; margin-right: 7px; border-radius: 50%;
    background: var(--dot) }
  .caption { color: #a9b1bd; padding: 0 4px 0 10px; border-left: 1px solid #fff3 }
  .outline { position: absolute; box-sizing: border-box; border: 2px solid #2563eb; background: #2563eb22; border-radius: 3px }
  @media (max-width: 560px) { .state { width: 8px; overflow: hidden } .caption { display: none } button { padding: 0 5px } }
`

function make(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children)
  return element
}

export class Bar {
  readonly #host = document.createElement('ridealong-recorder')
  readonly #root: ShadowRoot
  readonly #bar = make('div', { className: 'bar', role: 'toolbar', ariaLabel: 'Ridealong recorder' })
  readonly #outline = make('div', { className: 'outline', hidden: true })

  constructor(private readonly recording: DocumentRecording) {
    this.#host.setAttribute(OWN_UI, '')
    this.#host.setAttribute('popover', 'manual')
    this.#root = this.#host.attachShadow({ mode: 'closed' })
    // Unlike a style element, a constructed sheet passes the page's security policy.
    const sheet = new CSSStyleSheet()
    sheet.replaceSync(STYLE)
    this.#root.adoptedStyleSheets = [sheet]
    this.#root.append(this.#outline, ...(window === top ? [this.#bar] : []))

    for (const type of MOUSE_EVENTS) recording.always(type, (event) => this.#intercept(event))
    recording.changes.onLook.add(() => this.#mount())
    // The page is whole by then, so that a framework which takes it over finds what its server sent.
    recording.always('DOMContentLoaded', () => this.#mount())
    recording.signal.addEventListener('abort', () => this.#host.remove())
  }

  show(): void {
    const { paused, picking } = this.recording.state
    const button = (name: Button, label: string, more = {}): HTMLElement =>
      make('button', { name, tabIndex: -1, ...more }, label)
    const state = make('span', { className: 'state' }, paused ? 'Paused' : picking ? 'Pick an element' : 'Recording')
    state.style.setProperty('--dot', paused ? '#8b939e' : picking ? '#60a5fa' : '#ff5252')
    this.#bar.replaceChildren(
      button('move', '↕', { title: 'Move to the other edge' }),
      state,
      make('span', { className: 'caption' }, 'Assert'),
      ...ASSERTION_KINDS.map((kind) => button(kind, LABELS[kind], { ariaPressed: String(kind === picking) })),
      paused ? button('resume', 'Resume') : button('pause', 'Pause'),
      button('stop', 'Stop'),
    )
    this.#mount()
  }

  outline(element: Element | undefined): void {
    this.#outline.hidden = !element
    if (!element) return
    const { x, y, width, height } = element.getBoundingClientRect()
    Object.assign(this.#outline.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` })
    this.#mount()
  }

  /** A modal dialog makes all that is outside it inert, so the bar has to move in. */
  #mount(): void {
    if (document.readyState === 'loading' || this.recording.signal.aborted || (window !== top && this.#outline.hidden))
      return
    const parent = [...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement
    if (!(parent instanceof HTMLElement) || this.#host.parentNode === parent) return
    parent.append(this.#host)
    this.#host.showPopover()
  }

  #intercept(event: MouseEvent): void {
    if (event.target !== this.#host) return
    // A menu that is open stays open, and the field that has the focus keeps it.
    event.stopImmediatePropagation()
    event.preventDefault()
    if (event.type !== 'pointerup' || !event.isTrusted || event.button !== 0) return
    const name = this.#root.elementFromPoint(event.clientX, event.clientY)?.getAttribute('name') as Button | undefined
    if (name === 'move') this.#bar.classList.toggle('top')
    else if (name) this.recording.emit({ pressed: name === this.recording.state.picking ? 'cancel' : name })
  }
}
