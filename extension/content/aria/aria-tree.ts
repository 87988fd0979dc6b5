/** ivya gives roles, names and states. The walk is ours, since its tree has no way back to the elements. */
import * as aria from 'ivya/utils'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import type { Box, TreeNode } from '../../../framework/shared/tree/node.ts'
import { isSecretField } from '../dom/element-text.ts'
import { composedParent } from '../dom/shadow-roots.ts'
import { refOf } from '../locators/refs.ts'
import { generatedText } from './aria-patches.ts'
import { styleOf, whileStill, type StyleFacts } from './still-page.ts'

const SECRET_VALUE = '••••••'
const UNSHOWN = new Set(['script', 'style', 'noscript', 'template', 'head'])
const NO_TEXT_VALUE = new Set(['checkbox', 'radio', 'file', 'button', 'submit', 'reset', 'image'])
const ROLES_WITH = {
  checked: new Set(aria.getAriaCheckedRoles()),
  expanded: new Set(aria.getAriaExpandedRoles()),
  level: new Set(aria.getAriaLevelRoles()),
  pressed: new Set(aria.getAriaPressedRoles()),
  selected: new Set(aria.getAriaSelectedRoles()),
}

/** https://w3c.github.io/aria/#aria-invalid, with the roles that inherit it. */
const CAN_BE_INVALID =
  /^(?:application|(?:check|combo|list|search|text)box|(?:column|row)header|gridcell|radiogroup|slider|spinbutton|switch|tree)$/

export interface TreeOptions {
  refs?: boolean
  boxes?: boolean
  /** Gives a node to an element that has no role, such as a `div` that can be clicked. */
  fallbackRole?(element: Element): string | undefined
}

function roundedBox({ x, y, width, height }: Box): Box {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) }
}

function toNode(element: Element, { refs, boxes, fallbackRole }: TreeOptions): TreeNode | undefined {
  const own = ['iframe', 'frame'].includes(element.localName) ? 'iframe' : aria.getAriaRole(element)
  const role = !own || own === 'none' || own === 'presentation' || own === 'generic' ? fallbackRole?.(element) : own
  if (!role) return undefined
  const node: TreeNode = { role, name: normalizeSpace(aria.getElementAccessibleName(element, false)), children: [] }
  if (ROLES_WITH.checked.has(role)) node.checked = aria.getAriaChecked(element)
  if (ROLES_WITH.level.has(role)) node.level = aria.getAriaLevel(element) || undefined
  if (ROLES_WITH.pressed.has(role)) node.pressed = aria.getAriaPressed(element)
  if (ROLES_WITH.selected.has(role)) node.selected = aria.getAriaSelected(element)
  if (ROLES_WITH.expanded.has(role)) node.expanded = aria.getAriaExpanded(element) === true
  const invalid = element.ariaInvalid?.trim().toLowerCase() || 'false'
  if (invalid !== 'false' && CAN_BE_INVALID.test(role))
    node.invalid = invalid === 'grammar' || invalid === 'spelling' ? invalid : true
  if (CAN_BE_INVALID.test(role) && (element.ariaRequired === 'true' || (element as HTMLInputElement).required === true))
    node.required = true
  const root = element.getRootNode() as Document | ShadowRoot
  const mayBeDisabled = root !== document || element.closest('[disabled], [aria-disabled]')
  if (mayBeDisabled && aria.getAriaDisabled(element)) node.disabled = true
  if (root.activeElement === element) node.active = true
  if (refs) node.ref = refOf(element)
  if (boxes) node.box = roundedBox(element.getBoundingClientRect())

  const [url, placeholder] = [element.getAttribute('href'), element.getAttribute('placeholder')]
  if (role === 'link' && url !== null) node.props = { url }
  if (role === 'textbox' && placeholder && normalizeSpace(placeholder) !== node.name)
    node.props = { placeholder: normalizeSpace(placeholder) }
  return node
}

export function valueOf(element: Element): string | undefined {
  if (element instanceof HTMLTextAreaElement) return element.value
  if (!(element instanceof HTMLInputElement) || NO_TEXT_VALUE.has(element.type)) return undefined
  return element.value && isSecretField(element) ? SECRET_VALUE : element.value
}

export function childrenOf(element: Element): Iterable<Node> {
  if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(':scope > summary')
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : []
  if (assigned.length > 0) return assigned
  // Quicker than iterating `childNodes`, which has to be made for each element.
  const children: Node[] = []
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child)
  return children
}

/** Joins neighbouring pieces of text, and drops text that only repeats the node's name. */
function tidy(node: TreeNode): void {
  const children: TreeNode['children'] = []
  let text = ''
  for (const child of [...node.children, undefined]) {
    if (typeof child === 'string') {
      text += child
      continue
    }
    if ((text = normalizeSpace(text))) children.push(text)
    if (child) children.push(child)
    text = ''
  }
  node.children = children.length === 1 && children[0] === node.name ? [] : children
}

function isShut(element: Element, style: StyleFacts): boolean {
  return style.display === 'none' || element.ariaHidden === 'true' || UNSHOWN.has(element.localName)
}

/** The accessibility tree of `root`, as a `fragment`. The value of a secret field is never in it. */
export function ariaTree(root: Element, options: TreeOptions = {}): TreeNode {
  const seen = new Set<Node>()

  function visit(element: Element, parent: TreeNode): void {
    if (seen.has(element)) return
    seen.add(element)
    const style = styleOf(element)
    if (isShut(element, style)) return
    // Unlike the other ways to hide, this one can be undone further in.
    const visible = style.visibility === 'visible'
    const node = visible ? toNode(element, options) : undefined
    if (node) parent.children.push(node)
    const { children } = node ?? parent
    const gap = (style.display !== 'inline' && style.display !== 'contents') || element.localName === 'br' ? ' ' : ''

    const value = valueOf(element)
    children.push(gap, visible ? (value ?? generatedText(styleOf(element, '::before'))) : '')
    for (const child of value === undefined && style.contentVisibility !== 'hidden' ? childrenOf(element) : []) {
      if (child instanceof Element) visit(child, node ?? parent)
      else if (visible && child instanceof Text && element.localName !== 'iframe') children.push(child.data)
    }
    for (const id of element.getAttribute('aria-owns')?.split(/\s+/) ?? []) {
      const owned = (element.getRootNode() as Document | ShadowRoot).getElementById(id)
      if (owned) visit(owned, node ?? parent)
    }
    children.push(visible ? generatedText(styleOf(element, '::after')) : '', gap)
    if (node) tidy(node)
  }

  const fragment: TreeNode = { role: 'fragment', name: '', children: [] }
  for (let outer = composedParent(root); outer; outer = composedParent(outer)) {
    if (isShut(outer, styleOf(outer))) return fragment
  }
  whileStill(() => visit(root, fragment))
  tidy(fragment)
  return fragment
}

/** The tree of a whole page starts at its body: the root element would add a `document` line to every snapshot. */
export function treeRoot(element: Element): Element {
  return element === document.documentElement ? (document.body ?? element) : element
}
