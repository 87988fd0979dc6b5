/** Changes to the page that last for one picture. */
export class Changes {
  readonly #undos: (() => void)[] = []

  onUndo(undo: () => void): void {
    this.#undos.push(undo)
  }

  undo(): void {
    for (let undo = this.#undos.pop(); undo; undo = this.#undos.pop()) undo()
  }

  /** A constructed sheet is no DOM mutation, and no Content Security Policy applies to it. */
  addSheet(roots: DocumentOrShadowRoot[], css: string): void {
    const sheet = new CSSStyleSheet()
    sheet.replaceSync(css)
    for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet]
    this.onUndo(() => {
      for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet)
    })
  }

  /** Overrides properties of one element, whatever its own rules say, and without setting off its transitions. */
  force(element: Element, properties: Record<string, string>): void {
    const { style } = element as HTMLElement
    const hadAttribute = element.hasAttribute('style')
    const set = (name: string, value: string): void => {
      const before = [style.getPropertyValue(name), style.getPropertyPriority(name)] as const
      style.setProperty(name, value, 'important')
      this.onUndo(() => style.setProperty(name, ...before))
    }
    this.onUndo(() => {
      // Reading the attribute first makes Chrome write out the changes that it has put off.
      if (!hadAttribute && element.getAttribute('style') === '') element.removeAttribute('style')
    })
    set('transition-duration', '0s')
    set('transition-delay', '0s')
    // The old values have to take effect while transitions are still off.
    this.onUndo(() => getComputedStyle(element).opacity)
    for (const [name, value] of Object.entries(properties)) set(name, value)
  }
}

/** What was changed in this document for the picture that is being taken. */
export const changes: Changes = new Changes()
