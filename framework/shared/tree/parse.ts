import { messageOf, RidealongError } from '../errors.ts'
import { normalizeSpace } from '../text-pattern.ts'
import type { TemplateText, TreeTemplate } from './node.ts'

/*
 * Aria-snapshot YAML is one entry a line. ivya's reader is not used for it: it knows neither the single-quoted keys
 * that Playwright writes nor `\u` escapes, and it turns `1.50` into `1.5`.
 */

const MAX_DEPTH = 200
const DOUBLE = String.raw`"(?:[^"\\]|\\.)*"`
const REGEX = String.raw`/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/`
const KEY = new RegExp(String.raw`^([a-zA-Z]+)\s*(${DOUBLE}|${REGEX})?((?:\s*\[[^\]]*\])*)\s*`)
const QUOTED = new RegExp(String.raw`^(?:${DOUBLE}|'(?:[^']|'')*')`)
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '"': '"', '\\': '\\', '/': '/' }

function unquote(text: string): string {
  const body = text.slice(1, -1)
  if (text.startsWith("'")) return body.replaceAll("''", "'")
  return body.replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)/g, (whole, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
  )
}

function parseValue(source: string): TemplateText {
  const quoted = QUOTED.exec(source)?.[0]
  const rest = quoted === undefined ? undefined : source.slice(quoted.length).trim()
  const isQuoted = quoted !== undefined && (rest === '' || rest?.startsWith('#'))
  const text = isQuoted ? unquote(quoted) : source
  if (text.length < 3 || !text.startsWith('/') || !text.endsWith('/')) return normalizeSpace(text)
  try {
    RegExp(text.slice(1, -1))
    return { regex: text.slice(1, -1) }
  } catch {
    // Text between two slashes that is no regular expression is just text.
    return normalizeSpace(text)
  }
}

function applyState(node: TreeTemplate, state: string, value: string): void {
  const flag = value === 'true' ? true : value === 'false' ? false : undefined
  switch (state) {
    case 'ref':
      return
    case 'level':
      if (!/^\d+$/.test(value)) throw new Error('[level] takes a number, as in [level=2]')
      node.level = Number(value)
      return
    case 'checked':
    case 'pressed':
      if (flag === undefined && value !== 'mixed') throw new Error(`[${state}] takes true, false or mixed`)
      node[state] = flag ?? 'mixed'
      return
    case 'disabled':
    case 'expanded':
    case 'selected':
    case 'active':
      if (flag === undefined) throw new Error(`[${state}] takes true or false`)
      node[state] = flag
      return
    default:
      throw new Error(`[${state}] is none of level, checked, disabled, expanded, pressed, selected and active`)
  }
}

/** Reads `role "name" [state]` from the start of `source`, and returns what follows it. */
function parseKey(source: string): { node: TreeTemplate; rest: string } {
  const [whole, role, name, states = ''] = KEY.exec(source) ?? []
  if (!whole || !role || role === 'fragment') throw new Error('an entry starts with a role, as in `- button "Save"`')
  const node: TreeTemplate = { role, children: [] }
  if (name?.startsWith('/')) node.name = { regex: RegExp(name.slice(1, -1)) && name.slice(1, -1) }
  else if (name) node.name = normalizeSpace(unquote(name))
  for (const [, body = ''] of states.matchAll(/\[([^\]]*)\]/g)) {
    const [state = '', value = 'true'] = body.split('=').map((part) => part.trim())
    applyState(node, state, value)
  }
  return { node, rest: source.slice(whole.length) }
}

/** Adds one entry to `parent`. Returns the new node if lines may nest under it. */
function parseEntry(entry: string, parent: TreeTemplate): TreeTemplate | undefined {
  const [, prop, propValue = ''] = /^\/([\w-]+):\s*(.*)$/s.exec(entry) ?? []
  if (prop === 'children') {
    if (propValue !== 'contain' && propValue !== 'equal' && propValue !== 'deep-equal') {
      throw new Error('/children takes contain, equal or deep-equal')
    }
    parent.mode = propValue
    return undefined
  }
  if (prop) {
    parent.props = { ...parent.props, [prop]: parseValue(propValue) }
    return undefined
  }

  const quoted = QUOTED.exec(entry)?.[0]
  const { node, rest: afterKey } = parseKey(quoted ? unquote(quoted) : entry)
  const rest = quoted && !afterKey ? entry.slice(quoted.length).trim() : afterKey
  if (rest !== '' && !rest.startsWith('#') && !rest.startsWith(':')) {
    throw new Error(`unexpected \`${rest}\`; a name goes in double quotes or between slashes`)
  }
  const value = rest.startsWith(':') ? rest.slice(1).trim() : ''
  if (node.role === 'text' && value !== '' && node.name === undefined) {
    parent.children.push({ text: parseValue(value) })
    return undefined
  }
  parent.children.push(node)
  if (value === '') return node
  const text = parseValue(value)
  if (text === '') node.mode = 'equal'
  else node.children.push({ text })
  return undefined
}

/** Reads aria-snapshot YAML, at any common indentation, into a `fragment` template. */
export function parseTemplate(yaml: string): TreeTemplate {
  const root: TreeTemplate = { role: 'fragment', children: [] }
  const open: { indent: number; node: TreeTemplate | undefined; childIndent?: number }[] = [{ indent: -1, node: root }]
  for (const [index, line] of yaml.split(/\r\n?|\n/).entries()) {
    const content = line.trim()
    if (content === '' || content.startsWith('#')) continue
    const indent = line.replace(/^\uFEFF/, '').search(/\S/)
    try {
      if (!content.startsWith('- ')) throw new Error('each line starts with `- `')
      while (open.at(-1)!.indent >= indent) open.pop()
      const parent = open.at(-1)!
      if (!parent.node) throw new Error('it is indented under a line that already has a value')
      if (open.length > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`)
      if ((parent.childIndent ??= indent) !== indent) {
        throw new Error('it does not line up with the entries beside it')
      }
      open.push({ indent, node: parseEntry(content.slice(2).trim(), parent.node) })
    } catch (error) {
      const summary = `cannot read line ${index + 1} of the tree: ${messageOf(error)}`
      throw new RidealongError('InvalidTree', summary, content.slice(0, 200))
    }
  }
  return root
}
