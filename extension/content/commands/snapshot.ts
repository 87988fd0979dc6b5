/**
 * Copies a document for a trace. rrweb-snapshot does not fit a guest: it inserts an iframe when it meets our
 * `shadowRoot` getter, reloads images to read them, and leaves out adopted stylesheets.
 */
import type { Result } from '../../../framework/shared/protocol/commands/index.ts'
import type {
  SnapshotElement,
  SnapshotNode,
  SnapshotRoot,
} from '../../../framework/shared/protocol/commands/snapshot.ts'
import { MARK_PREFIX, STATES } from '../../shared/state-marks.ts'
import { ariaTree, treeRoot } from '../aria/aria-tree.ts'
import { isSecretField } from '../dom/element-text.ts'
import { composedContains, deepElementAt, OWN_UI } from '../dom/shadow-roots.ts'
import { refOf } from '../locators/refs.ts'
import { resolve } from '../locators/resolve.ts'
import { callPage } from '../messaging/link.ts'
import { pictureOf } from '../snapshot/pictures.ts'
import { PinnedStyles } from '../snapshot/pinned-styles.ts'
import { copySheets } from '../snapshot/sheets.ts'
import type { ContentStep } from './step.ts'

/** These are not drawn, and may hold secrets. An empty element keeps the place of each, for `:first-child` and `+`. */
const LEFT_OUT = new Set(['script', 'noscript', 'template', 'style', 'link', 'meta', 'base', 'title', 'source'])
/** These would run or load something. */
const LIVE_ATTRIBUTE = /^(?:on.*|src|srcset|srcdoc|poster|data|action|formaction|ping|nonce|autofocus|autoplay)$/i
/** Their size comes from a picture, of which the copy may have a smaller one or none. */
const SIZED_BY_CONTENT = new Set(['img', 'canvas', 'video'])
const DOCUMENT_ID = String(Math.random())

const identities = new WeakMap<Element, string>()

function identityOf(element: Element): string {
  return identities.get(element) ?? identities.set(element, String(Math.random())).get(element)!
}

/** The top layer does not tell its order. But all is inert that is under the last modal dialog, so that one is hit. */
function isInFront(dialog: HTMLDialogElement): boolean {
  const { x, y, width, height } = dialog.getBoundingClientRect()
  const hit = deepElementAt(x + width / 2, Math.min(y + height / 2, innerHeight - 1))
  return composedContains(dialog, hit) && !dialog.querySelector(':modal')
}

function stateOf(element: Element): Partial<SnapshotElement> {
  if (element instanceof HTMLInputElement) {
    const value = isSecretField(element) ? element.value && '••••••' : element.value
    if (element.type === 'file') return {}
    return { value, checked: element.checked, indeterminate: element.indeterminate || undefined }
  }
  if (element instanceof HTMLTextAreaElement) return { value: element.value }
  if (element instanceof HTMLOptionElement) return { checked: element.selected }
  if (element instanceof HTMLIFrameElement && element.checkVisibility()) return { frame: { ref: refOf(element) } }
  if (element instanceof HTMLDialogElement && element.matches(':modal'))
    return { top: isInFront(element) ? 'front' : 'modal' }
  return element.hasAttribute('popover') && element.matches(':popover-open') ? { top: 'popover' } : {}
}

function attributesOf(element: Element): Record<string, string> {
  const isField = element instanceof HTMLInputElement
  // Not `attributes`, which in a form is whatever field has that name.
  const kept = element
    .getAttributeNames()
    .filter((name) => !LIVE_ATTRIBUTE.test(name) && !(isField && name === 'value'))
  return Object.fromEntries(kept.map((name) => [name, element.getAttribute(name) ?? '']))
}

function placeholderFor(element: Element): SnapshotElement | undefined {
  if (element instanceof HTMLMetaElement && element.name === 'color-scheme')
    return { tag: 'meta', attributes: { name: element.name, content: element.content }, children: [] }
  if (element instanceof HTMLInputElement && element.type === 'hidden')
    return { tag: 'input', attributes: { type: 'hidden' }, children: [] }
  const isLeftOut = LEFT_OUT.has(element.localName) || element.hasAttribute(OWN_UI)
  return isLeftOut ? { tag: 'template', attributes: {}, children: [] } : undefined
}

class Copier {
  readonly #pinned = new PinnedStyles()
  /** The marks that stand for `:focus` and its kin, of the elements that really are in those states. */
  readonly #marks = new Map<Element, Record<string, string>>()

  constructor(private readonly targets: Set<Element>) {}

  root(root: Document | ShadowRoot): SnapshotRoot {
    for (const state of STATES) {
      for (const element of root.querySelectorAll(`:${state}`))
        this.#marks.set(element, { ...this.#marks.get(element), [MARK_PREFIX + state]: '' })
    }
    this.#pinned.addAnimations(root)
    return { sheets: copySheets(root, this.#pinned), children: this.#children(root) }
  }

  #children(parent: Node): SnapshotNode[] {
    const copies: SnapshotNode[] = []
    for (const node of parent.childNodes) {
      // Joined, so that a secret that was appended in pieces is still found.
      if (node instanceof Text)
        copies.push((typeof copies.at(-1) === 'string' ? (copies.pop() as string) : '') + node.data)
      if (node instanceof Element) copies.push(placeholderFor(node) ?? this.#element(node))
    }
    return copies
  }

  #element(element: Element): SnapshotElement {
    if (SIZED_BY_CONTENT.has(element.localName)) this.#pinned.add(element, ['width', 'height'])
    return {
      tag: element.localName,
      svg: element instanceof SVGElement || undefined,
      attributes: { ...attributesOf(element), ...this.#marks.get(element) },
      children: element instanceof HTMLCanvasElement ? [] : this.#children(element),
      shadow: element.shadowRoot ? this.root(element.shadowRoot) : undefined,
      styles: this.#pinned.of(element),
      image: pictureOf(element),
      scroll: element.scrollLeft || element.scrollTop ? [element.scrollLeft, element.scrollTop] : undefined,
      target: this.targets.has(element) ? identityOf(element) : undefined,
      ...stateOf(element),
    }
  }
}

export function takeSnapshot(withTree: boolean, step: ContentStep): Result<'frame.snapshot'> {
  const targets = new Set(step.query.length > 0 ? resolve(step.query) : [])
  const resources = performance.getEntriesByType('resource') as PerformanceResourceTiming[]
  const { sheets, children } = new Copier(targets).root(document)
  const fonts = callPage('fontFaces')
  if (typeof fonts === 'string' && fonts) sheets.push({ css: fonts, url: document.baseURI })
  return {
    snapshot: {
      id: DOCUMENT_ID,
      url: document.baseURI,
      viewport: { width: innerWidth, height: innerHeight },
      dark: matchMedia('(prefers-color-scheme: dark)').matches || undefined,
      quirks: document.compatMode === 'BackCompat' || undefined,
      sheets,
      children,
    },
    loaded: resources
      .filter(({ initiatorType }) => !/^(?:fetch|xmlhttprequest|beacon|script|i?frame)$/.test(initiatorType))
      .map(({ name }) => name),
    userAgent: navigator.userAgent,
    tree: withTree && document.documentElement ? ariaTree(treeRoot(document.documentElement)) : undefined,
  }
}
