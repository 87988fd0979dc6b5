/** Builds a stored snapshot in an iframe. Its sandbox runs no script, and the report's policy loads nothing for it. */
import type {
  PageSnapshot,
  SnapshotElement,
  SnapshotNode,
  SnapshotRoot,
} from '../../framework/shared/protocol/commands/snapshot.ts'
import type { AssetId } from '../model/model.ts'
import { load } from './data.ts'

export interface LoadedSnapshot {
  snapshot: PageSnapshot
  assets: Map<AssetId, string>
}

const SVG = 'http://www.w3.org/2000/svg'
const NAMED_IN_SNAPSHOT = /"(?:css|image)":"([\da-f]{20}\.js)"/g
const NAMED_IN_CSS = /asset:([\da-f]{20}\.js)/g
const ATTRIBUTE_NAME = /^[a-z_][\w:.-]*$/i
const STILL =
  '*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important }'
const TARGET =
  'outline: 4px solid #e0218a !important; outline-offset: 2px !important; box-shadow: 0 0 0 12px #e0218a38 !important'

export async function loadSnapshot(id: AssetId): Promise<LoadedSnapshot> {
  const assets = new Map<AssetId, string>()
  const loadNamed = async (text: string, pattern: RegExp): Promise<unknown> =>
    Promise.all(
      [...text.matchAll(pattern)].map(async ([, name = '']) => {
        assets.set(name, await load(name))
        if (pattern === NAMED_IN_SNAPSHOT) await loadNamed(assets.get(name)!, NAMED_IN_CSS)
      }),
    )
  const json = await load(id)
  await loadNamed(json, NAMED_IN_SNAPSHOT)
  return { snapshot: JSON.parse(json) as PageSnapshot, assets }
}

class Builder {
  /** What can only be done once the elements are in the document. */
  readonly finishing: (() => void)[] = []
  target: Element | undefined

  constructor(
    private readonly document: Document,
    private readonly assets: Map<AssetId, string>,
  ) {}

  fill(root: Document | ShadowRoot, { sheets, children }: SnapshotRoot): void {
    const texts = sheets.map(({ css = '', media }) => ({ css: this.assets.get(css) ?? '', media }))
    root.adoptedStyleSheets = [...texts, { css: STILL, media: undefined }].map(({ css, media }) => {
      const sheet = new this.document.defaultView!.CSSStyleSheet({ media })
      // No custom element is defined here, and pages hide those that are not.
      sheet.replaceSync(
        css.replace(NAMED_IN_CSS, (_all, id: string) => this.assets.get(id) ?? '').replaceAll(':defined', ':is(*)'),
      )
      return sheet
    })
    root.append(...children.map((child) => this.#node(child)))
  }

  #node(node: SnapshotNode): Node | string {
    if (typeof node === 'string') return node
    // Without scripts, a canvas shows its fallback content and never its pixels.
    const tag = node.tag === 'canvas' ? 'img' : /^[a-z][\w:.-]*$/i.test(node.tag) ? node.tag : 'span'
    const element = node.svg ? this.document.createElementNS(SVG, tag) : this.document.createElement(tag)
    for (const [name, value] of Object.entries(node.attributes)) {
      if (ATTRIBUTE_NAME.test(name)) element.setAttribute(name === 'xlink:href' ? 'href' : name, value)
    }
    for (const child of node.children) element.append(this.#node(child))
    if (node.shadow && !node.svg) this.fill(element.attachShadow({ mode: 'open' }), node.shadow)
    this.#restore(element, node)
    return element
  }

  #restore(
    element: HTMLElement | SVGElement,
    { tag, image, value, checked, scroll, top, target, frame }: SnapshotElement,
  ): void {
    if (image) element.setAttribute('src', this.assets.get(image) ?? '')
    if (value !== undefined) Object.assign(element, { value })
    if (checked) element.setAttribute(tag === 'option' ? 'selected' : 'checked', '')
    else if (checked === false) element.removeAttribute(tag === 'option' ? 'selected' : 'checked')
    if (frame?.snapshot) rebuild(element as HTMLIFrameElement, frame.snapshot, this.assets)
    if (top === 'modal') element.removeAttribute('open')
    if (top)
      this.finishing.unshift(() =>
        top === 'modal' ? (element as HTMLDialogElement).showModal() : (element as HTMLElement).showPopover(),
      )
    if (scroll) this.finishing.push(() => element.scrollTo({ left: scroll[0], top: scroll[1], behavior: 'instant' }))
    if (!target) return
    element.setAttribute('data-ridealong-target', '')
    element.style.cssText += `;${TARGET}`
    this.target ??= element
  }
}

/** Call before `iframe` is put into a document. */
export function rebuild(iframe: HTMLIFrameElement, snapshot: PageSnapshot, assets: Map<AssetId, string>): void {
  iframe.sandbox.value = 'allow-same-origin'
  iframe.addEventListener(
    'load',
    () => {
      const document = iframe.contentDocument
      if (!document) return
      document.documentElement.remove()
      const builder = new Builder(document, assets)
      builder.fill(document, snapshot)
      for (const finish of builder.finishing) finish()
      for (const type of ['click', 'auxclick', 'keydown'])
        document.addEventListener(type, (event) => event.preventDefault(), true)
      // An action scrolls to its target after this copy was taken.
      const { top = 0, bottom = 0 } = builder.target?.getBoundingClientRect() ?? {}
      const { height } = snapshot.viewport
      if (top > height || bottom < 0) document.defaultView?.scrollBy({ top: top - height / 2, behavior: 'instant' })
    },
    { once: true },
  )
  iframe.srcdoc = '<!doctype html>'
}
