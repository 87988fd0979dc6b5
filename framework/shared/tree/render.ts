import { asFragment } from './match.ts'
import { STATE_NAMES, type TemplateText, type TreeNode, type TreeTemplate } from './node.ts'

const PLAIN_WORD = /^(?:y|n|yes|no|true|false|on|off|null|~)$/i
const UNSAFE_VALUE = /^$|^\s|\s$|^[-&*[\],?!>|@"'#%]|[{}`\p{Cc}]|:(?:\s|$)|\s#/u

/** JSON leaves DEL and the C1 controls bare, and a terminal would obey them. */
function doubleQuote(text: string): string {
  return JSON.stringify(text).replace(/\p{Cc}/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

function renderValue(value: TemplateText): string {
  const text = typeof value === 'string' ? value : `/${value.regex}/`
  const needsQuotes = UNSAFE_VALUE.test(text) || PLAIN_WORD.test(text) || !Number.isNaN(Number(text))
  return needsQuotes ? doubleQuote(text) : text
}

function renderKey(node: TreeTemplate & Pick<TreeNode, 'ref' | 'box'>): string {
  let key = node.role
  if (node.name) key += typeof node.name === 'string' ? ` ${doubleQuote(node.name)}` : ` /${node.name.regex}/`
  for (const state of STATE_NAMES) {
    if (node[state] !== undefined) key += node[state] === true ? ` [${state}]` : ` [${state}=${node[state]}]`
  }
  if (node.ref) key += ` [ref=${node.ref}]`
  if (node.box) key += ` [box=${[node.box.x, node.box.y, node.box.width, node.box.height].join()}]`
  return /:(?:\s|$)|\s#/.test(key) ? `'${key.replaceAll("'", "''")}'` : key
}

function renderBody(node: TreeTemplate, indent: string, lines: string[]): void {
  if (node.mode) lines.push(`${indent}- /children: ${node.mode}`)
  for (const [key, value] of Object.entries(node.props ?? {})) lines.push(`${indent}- /${key}: ${renderValue(value)}`)
  for (const child of node.children) {
    if ('text' in child) {
      lines.push(`${indent}- text: ${renderValue(child.text)}`)
      continue
    }
    const head = `${indent}- ${renderKey(child)}`
    const [first] = child.children
    const bare = !child.mode && Object.keys(child.props ?? {}).length === 0
    if (bare && !first) lines.push(head)
    else if (bare && first && child.children.length === 1 && 'text' in first) {
      lines.push(`${head}: ${renderValue(first.text)}`)
    } else {
      lines.push(`${head}:`)
      renderBody(child, `${indent}  `, lines)
    }
  }
}

export function renderTemplate(template: TreeTemplate): string {
  const lines: string[] = []
  renderBody(template, '', lines)
  return lines.join('\n')
}

/** What a tree shows only when it is asked to. */
export interface TreeDetails {
  /** Each node's ref, and where the focus is. */
  refs?: boolean
  boxes?: boolean
  required?: boolean
}

export function statesShown(node: TreeNode, { refs, required }: TreeDetails): (typeof STATE_NAMES)[number][] {
  return STATE_NAMES.filter(
    (state) => node[state] && (refs || state !== 'active') && (required || state !== 'required'),
  )
}

/** The template that says all that is true of a node. States that are off go unsaid. */
export function toTemplate(node: TreeNode, details: TreeDetails = {}): TreeTemplate {
  const { refs, boxes } = details
  const states = statesShown(node, details)
  return {
    role: node.role,
    name: node.name || undefined,
    ...Object.fromEntries(states.map((state) => [state, node[state]])),
    ...(refs && { ref: node.ref }),
    ...(boxes && { box: node.box }),
    props: node.props,
    children: node.children.map((child) => (typeof child === 'string' ? { text: child } : toTemplate(child, details))),
  }
}

/** The tree as aria-snapshot YAML. With `refs`, it also shows each node's ref and where the focus is. */
export function renderTree(root: TreeNode, details?: TreeDetails): string {
  return renderTemplate(toTemplate(asFragment(root), details))
}
