/**
 * Copies a document for a trace. rrweb-snapshot does not fit a guest: it inserts an iframe when it meets our
 * `shadowRoot` getter, reloads images to read them, and leaves out adopted stylesheets.
 */
import type { Result } from '../../../framework/shared/protocol/commands/index.ts'
import type {
  SnapshotElement,
  SnapshotNode,
  SnapshotRoot,
  SnapshotSheet,
} from '../../../framework/shared/protocol/commands/snapshot.ts'
import { ariaTree, treeRoot } from '../aria/aria-tree.ts'
import { isSecretField } from '../dom/element-text.ts'
import { refOf } from '../locators/refs.ts'
import { resolve } from '../locators/resolve.ts'
import type { ContentStep } from './step.ts'

/** Styles are taken from the CSSOM, which also has the rules that scripts inserted. */
const LEFT_OUT = new Set(['script', 'noscript', 'template', 'style', 'link', 'meta', 'base', 'title', 'source'])
/** These would run or load something. */
const LIVE_ATTRIBUTE = /^(?:on.*|src|srcset|srcdoc|poster|data|action|formaction|ping|nonce|autofocus|autoplay)$/i
const MAX_IMAGE_SIDE = 1600
const DOCUMENT_ID = String(Math.random())

const images = new WeakMap<HTMLImageElement, { source: string; image: string }>()

function rulesOf(sheet: CSSStyleSheet): CSSRule[] | undefined {
  try {
    return [...sheet.cssRules]
  } catch {
    return undefined
  }
}

function copySheet(sheet: CSSStyleSheet): SnapshotSheet[] {
  if (sheet.disabled) return []
  const rules = rulesOf(sheet)
  const imported = rules?.flatMap((rule) =>
    rule instanceof CSSImportRule && rule.styleSheet ? copySheet(rule.styleSheet) : [],
  )
  const css = rules?.flatMap((rule) => (rule instanceof CSSImportRule ? [] : rule.cssText)).join('\n')
  return [...(imported ?? []), { css, url: sheet.href ?? document.baseURI, media: sheet.media.mediaText || undefined }]
}

/** Undefined if the source is empty, or holds pixels of another origin. */
function pixelsOf(source: CanvasImageSource, width: number, height: number): string | undefined {
  const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(width, height))
  const canvas = Object.assign(document.createElement('canvas'), { width: width * scale, height: height * scale })
  try {
    canvas.getContext('2d')?.drawImage(source, 0, 0, canvas.width, canvas.height)
    return canvas.toDataURL('image/webp', 0.8)
  } catch {
    return undefined
  }
}

function imageOf(element: HTMLImageElement): string | undefined {
  const { currentSrc: source, naturalWidth, naturalHeight } = element
  if (!element.complete || naturalWidth === 0) return undefined
  if (images.get(element)?.source !== source) {
    images.set(element, { source, image: pixelsOf(element, naturalWidth, naturalHeight) ?? source })
  }
  return images.get(element)?.image
}

function stateOf(element: Element): Partial<SnapshotElement> {
  if (element instanceof HTMLInputElement) {
    const value = isSecretField(element) ? element.value && '••••••' : element.value
    return element.type === 'file' ? {} : { value, checked: element.checked }
  }
  if (element instanceof HTMLTextAreaElement) return { value: element.value }
  if (element instanceof HTMLOptionElement) return { checked: element.selected }
  if (element instanceof HTMLImageElement) return { image: imageOf(element) }
  if (element instanceof HTMLCanvasElement) return { image: pixelsOf(element, element.width, element.height) }
  if (element instanceof HTMLIFrameElement && element.checkVisibility()) return { frame: { ref: refOf(element) } }
  if (element instanceof HTMLDialogElement && element.matches(':modal')) return { top: 'modal' }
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

function copyChildren(parent: Node, targets: Set<Element>): SnapshotNode[] {
  const copies: SnapshotNode[] = []
  for (const node of parent.childNodes) {
    // Joined, so that a secret that was appended in pieces is still found.
    if (node instanceof Text)
      copies.push((typeof copies.at(-1) === 'string' ? (copies.pop() as string) : '') + node.data)
    if (!(node instanceof Element) || LEFT_OUT.has(node.localName)) continue
    if (node instanceof HTMLInputElement && node.type === 'hidden') continue
    copies.push({
      tag: node.localName,
      svg: node instanceof SVGElement || undefined,
      attributes: attributesOf(node),
      children: copyChildren(node, targets),
      shadow: node.shadowRoot ? copyRoot(node.shadowRoot, targets) : undefined,
      scroll: node.scrollLeft || node.scrollTop ? [node.scrollLeft, node.scrollTop] : undefined,
      target: targets.has(node) || undefined,
      ...stateOf(node),
    })
  }
  return copies
}

function copyRoot(root: Document | ShadowRoot, targets: Set<Element>): SnapshotRoot {
  const sheets = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(copySheet)
  return { sheets, children: copyChildren(root, targets) }
}

export function takeSnapshot(withTree: boolean, step: ContentStep): Result<'frame.snapshot'> {
  const targets = new Set(step.query.length > 0 ? resolve(step.query) : [])
  const resources = performance.getEntriesByType('resource') as PerformanceResourceTiming[]
  const viewport = { width: innerWidth, height: innerHeight }
  return {
    snapshot: { id: DOCUMENT_ID, viewport, ...copyRoot(document, targets) },
    marked: targets.size > 0,
    loaded: resources.filter(({ initiatorType }) => /^(?:link|css|img)$/.test(initiatorType)).map(({ name }) => name),
    tree: withTree && document.documentElement ? ariaTree(treeRoot(document.documentElement)) : undefined,
  }
}
