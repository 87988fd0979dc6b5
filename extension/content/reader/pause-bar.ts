import { OWN_UI } from '../dom/shadow-roots.ts'

const HOST_STYLE = `all: initial; position: fixed; inset: 12px 0 auto; width: fit-content; max-width: 90vw; margin: auto;
  z-index: 2147483647`
const BAR_STYLE = `display: flex; gap: 14px; align-items: center; padding: 8px 8px 8px 16px; border-radius: 10px;
  background: #1f2430; color: #fff; font: 14px/1.4 system-ui, sans-serif; box-shadow: 0 4px 18px #0006`
const BUTTON_STYLE = `padding: 6px 16px; border: 0; border-radius: 6px; background: #ffd166; color: #1f2430;
  font: 600 14px system-ui, sans-serif; cursor: pointer`

/** Styled through the object model, which a page's security policy does not forbid. */
function styled<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  css: string,
  ...content: (Node | string)[]
): HTMLElement {
  const element = document.createElement(tag)
  element.style.cssText = css
  element.append(...content)
  return element
}

/** Says that the test is waiting, and has the button that lets it go on. */
export class PauseBar {
  pressed = false
  readonly #host = styled('div', HOST_STYLE)

  constructor(message: string) {
    const button = styled('button', BUTTON_STYLE, 'Resume')
    button.addEventListener('click', (event) => (this.pressed ||= event.isTrusted))
    this.#host.setAttribute(OWN_UI, '')
    this.#host.popover = 'manual'
    this.#host.attachShadow({ mode: 'closed' }).append(styled('div', BAR_STYLE, message, button))
    // To the page these would be clicks outside its menu or dialog.
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
      this.#host.addEventListener(type, (event) => event.stopPropagation())
  }

  show(): void {
    // All that is outside a modal dialog is inert.
    const parent = [...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement
    if (!parent || this.#host.parentNode === parent) return
    parent.append(this.#host)
    this.#host.showPopover()
  }

  remove(): void {
    this.#host.remove()
  }
}
