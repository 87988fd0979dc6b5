/** Outlines that the debugger draws over elements. They take no input, and are in no tree and no picture. */
import { OWN_UI } from '../dom/shadow-roots.ts'

const MAX_MARKS = 100
const LABEL_HEIGHT = 24
const STYLE = `
  :host { all: initial !important; position: fixed !important; inset: 0 !important; pointer-events: none !important;
    display: block !important }
  :host::backdrop { display: none !important }
  div { position: absolute; box-sizing: border-box; white-space: nowrap }
  .outline { outline: 2px solid #2563eb; background: #2563eb26; border-radius: 2px; box-shadow: 0 0 0 3px #fff }
  .label { max-width: 96vw; overflow: hidden; text-overflow: ellipsis; padding: 2px 6px; border-radius: 4px;
    background: #1c1f26; color: #f2f4f7; font: 12px/16px ui-monospace, Menlo, Consolas, monospace; direction: ltr }
`

let erase: (() => void) | undefined

function part(className: string, textContent = ''): HTMLElement {
  return Object.assign(document.createElement('div'), { className, textContent })
}

function place(outline: HTMLElement, element: Element): void {
  const { x, y, width, height } = element.getBoundingClientRect()
  outline.hidden = width === 0 && height === 0
  Object.assign(outline.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` })
}

function placeLabel(label: HTMLElement, element: Element): void {
  const { x, top, bottom, width, height } = element.getBoundingClientRect()
  label.hidden = width === 0 && height === 0
  label.style.left = `${Math.max(0, Math.min(x, innerWidth - label.offsetWidth))}px`
  label.style.top = `${bottom + LABEL_HEIGHT < innerHeight ? bottom + 5 : Math.max(0, top - LABEL_HEIGHT)}px`
}

/** Replaces the marks. They follow their elements, and `text` stands beside the first. */
export function showMarks(all: Element[], text?: string): void {
  erase?.()
  erase = undefined
  const elements = all.slice(0, MAX_MARKS)
  if (elements.length === 0) return
  const host = document.createElement('ridealong-marks')
  host.setAttribute(OWN_UI, '')
  host.popover = 'manual'
  const root = host.attachShadow({ mode: 'closed' })
  // Unlike a style element, a constructed sheet passes the page's security policy.
  root.adoptedStyleSheets = [new CSSStyleSheet()]
  root.adoptedStyleSheets[0]!.replaceSync(STYLE)
  const outlines = elements.map(() => part('outline'))
  const label = text ? part('label', text) : undefined
  root.append(...outlines, label ?? '')
  document.documentElement.append(host)
  host.showPopover()

  let frame = 0
  const follow = (): void => {
    for (const [i, outline] of outlines.entries()) place(outline, elements[i]!)
    if (label) placeLabel(label, elements[0]!)
    frame = requestAnimationFrame(follow)
  }
  follow()
  erase = () => {
    cancelAnimationFrame(frame)
    host.remove()
  }
}
