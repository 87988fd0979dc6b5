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

/** A snapshot, once it is drawn. */
export interface Rebuilt {
  /** Its own and those of its iframes. */
  documents: Document[]
  targets: Element[]
}

const SVG = 'http://www.w3.org/2000/svg'
const NAMED = /(?:"(?:css|image)":"|asset:)([\da-f]{20}\.js)/g
const NAMED_IN_CSS = /asset:([\da-f]{20}\.js)/g
const ATTRIBUTE_NAME = /^[a-z_][\w:.-]*$/i
const STILL =
  '*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important }'
const TOP_LAYER = ['modal', 'front', 'popover'] as const

export async function loadSnapshot(id: AssetId): Promise<LoadedSnapshot> {
  const assets = new Map<AssetId, string>()
  const loadNamed = async (text: string): Promise<void> => {
    const names = new Set([...text.matchAll(NAMED)].map(([, name = '']) => name).filter((name) => !assets.has(name)))
    await Promise.all([...names].map(async (name) => loadNamed(assets.set(name, await load(name)).get(name)!)))
  }
  const json = await load(id)
  await loadNamed(json)
  return { snapshot: JSON.parse(json) as PageSnapshot, assets }
}

/** What the elements of one document or shadow root share. */
interface Scope {
  rules: string[]
  /** Each file of drawings, with the first element that uses it. */
  sprites: Map<AssetId, Element>
}

class Builder {
  readonly built: [element: Element, node: SnapshotElement][] = []
  readonly frames: Promise<Rebuilt>[] = []

  constructor(
    private readonly document: Document,
    private readonly assets: Map<AssetId, string>,
  ) {}

  fill(root: Document | ShadowRoot, { sheets, children }: SnapshotRoot): void {
    const scope: Scope = { rules: [], sprites: new Map() }
    root.append(...children.map((child) => this.#node(child, scope)))
    for (const [file, use] of scope.sprites) use.after(this.#drawingsIn(file))
    const texts = sheets.map(({ css = '', media, within = media ? [`@media ${media}`] : [] }) => {
      const text = this.assets.get(css) ?? ''
      // No custom element is defined here, and pages hide those that are not.
      return within.reduceRight((inner, rule) => `${rule} {\n${inner}\n}`, text.replaceAll(':defined', ':is(*)'))
    })
    // Among important declarations, those of the first layer win.
    root.adoptedStyleSheets = [`@layer { ${scope.rules.join('\n')} }`, ...texts, STILL].map((css) => {
      const sheet = new this.document.defaultView!.CSSStyleSheet()
      sheet.replaceSync(this.#withFiles(css))
      return sheet
    })
  }

  #withFiles(css: string): string {
    return css.replace(NAMED_IN_CSS, (_all, id: string) => this.assets.get(id) ?? '')
  }

  #node(node: SnapshotNode, scope: Scope): Node | string {
    if (typeof node === 'string') return node
    const tag = /^[a-z][\w:.-]*$/i.test(node.tag) ? node.tag : 'span'
    const element = node.svg ? this.document.createElementNS(SVG, tag) : this.document.createElement(tag)
    const id = this.built.push([element, node])
    for (const [name, value] of Object.entries(node.attributes)) {
      if (!ATTRIBUTE_NAME.test(name)) continue
      element.setAttribute(name === 'xlink:href' ? 'href' : name, name === 'style' ? this.#withFiles(value) : value)
    }
    for (const child of node.children) element.append(this.#node(child, scope))
    if (node.shadow && !node.svg) this.fill(element.attachShadow({ mode: 'open' }), node.shadow)
    for (const [pseudo, css] of Object.entries(node.styles ?? {})) {
      element.setAttribute('data-ridealong-node', String(id))
      scope.rules.push(`[data-ridealong-node="${id}"]${pseudo} { ${css} }`)
    }
    if (tag === 'use') element.setAttribute('href', element.getAttribute('href')?.replace(/^[^#]*/, '') ?? '')
    if (tag !== 'use') this.#drawPicture(element, node.image && this.assets.get(node.image))
    else if (node.image && !scope.sprites.has(node.image)) scope.sprites.set(node.image, element)
    this.#restore(element, node)
    return element
  }

  #drawPicture(element: HTMLElement | SVGElement, picture: string | undefined): void {
    // Without scripts a canvas has no pixels and no size. This keeps the element, and so the rules for it.
    if (element.localName === 'canvas') element.style.content = `url("${picture ?? 'data:,'}")`
    else if (picture) element.setAttribute({ video: 'poster', image: 'href' }[element.localName] ?? 'src', picture)
  }

  /** A `<use>` takes no data URL, so the file's drawings go into the document. */
  #drawingsIn(file: AssetId): Element {
    const [, base64 = ''] = /;base64,([\w+/=]*)$/.exec(this.assets.get(file) ?? '') ?? []
    const text = new TextDecoder().decode(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)))
    const defs = this.document.createElementNS(SVG, 'defs')
    const drawings = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement
    if (base64) defs.append(...drawings.children)
    return defs
  }

  #restore(element: Element, { tag, value, checked, indeterminate, top, target, frame }: SnapshotElement): void {
    if (value !== undefined) Object.assign(element, { value })
    if (indeterminate) Object.assign(element, { indeterminate })
    if (checked !== undefined) element.toggleAttribute(tag === 'option' ? 'selected' : 'checked', checked)
    if (frame?.snapshot) this.frames.push(rebuild(element as HTMLIFrameElement, frame.snapshot, this.assets))
    if (top) element.removeAttribute('open')
    // Or the next one to be shown would close it.
    if (top === 'popover') element.setAttribute('popover', 'manual')
    if (target) element.setAttribute('data-ridealong-target', '')
  }
}

function raiseTopLayer(built: Builder['built']): void {
  const focused = document.activeElement as HTMLElement | null
  for (const layer of TOP_LAYER) {
    for (const [element] of built.filter(([, { top }]) => top === layer)) {
      if (layer === 'popover') (element as HTMLElement).showPopover()
      else (element as HTMLDialogElement).showModal()
    }
  }
  // A dialog takes the focus, and with it the report's keys.
  if (document.activeElement === focused) return
  ;(document.activeElement as HTMLElement | null)?.blur()
  focused?.focus({ preventScroll: true })
}

/** The copy is a picture whose text can be selected. The keys remain the report's. */
function keepStill(copy: Document): void {
  for (const type of ['click', 'auxclick', 'beforeinput'])
    copy.addEventListener(type, (event) => event.preventDefault(), true)
  copy.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === 'Tab') return
    event.preventDefault()
    dispatchEvent(new KeyboardEvent('keydown', { key: event.key }))
  })
}

async function draw(copy: Document, snapshot: PageSnapshot, assets: Map<AssetId, string>): Promise<Rebuilt> {
  copy.documentElement.remove()
  const builder = new Builder(copy, assets)
  const { built } = builder
  builder.fill(copy, snapshot)
  raiseTopLayer(built)
  keepStill(copy)
  // Only a layout starts to load the fonts, and until they are there the page may be too short to scroll.
  copy.documentElement?.getBoundingClientRect()
  const [frames] = await Promise.all([Promise.all(builder.frames), copy.fonts.ready])
  for (const [element, { scroll }] of built)
    if (scroll) element.scrollTo({ left: scroll[0], top: scroll[1], behavior: 'instant' })
  return {
    documents: [copy, ...frames.flatMap(({ documents }) => documents)],
    targets: [
      ...built.flatMap(([element, { target }]) => (target ? element : [])),
      ...frames.flatMap(({ targets }) => targets),
    ],
  }
}

/** Call before `iframe` is put into a document. */
export async function rebuild(
  iframe: HTMLIFrameElement,
  snapshot: PageSnapshot,
  assets: Map<AssetId, string>,
): Promise<Rebuilt> {
  iframe.sandbox.value = 'allow-same-origin'
  iframe.removeAttribute('loading')
  // An empty iframe is in quirks mode, and one with `srcdoc` never is.
  if (!snapshot.quirks) iframe.srcdoc = '<!doctype html>'
  await new Promise((loaded) => iframe.addEventListener('load', loaded, { once: true }))
  return iframe.contentDocument ? draw(iframe.contentDocument, snapshot, assets) : { documents: [], targets: [] }
}
