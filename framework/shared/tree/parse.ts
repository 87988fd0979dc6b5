/** Reads aria-snapshot YAML. Every scalar is text, so that `1.50` stays as it is. */
import { isMap, isScalar, isSeq, LineCounter, parseDocument, type Node } from 'yaml'
import { messageOf, RidealongError } from '../errors.ts'
import { normalizeSpace } from '../text-pattern.ts'
import type { TemplateText, TreeTemplate } from './node.ts'

const MAX_DEPTH = 200
const DOUBLE = String.raw`"(?:[^"\\]|\\.)*"`
const REGEX = String.raw`/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/`
const KEY = new RegExp(String.raw`^([a-zA-Z]+)\s*(${DOUBLE}|${REGEX})?((?:\s*\[[^\]]*\])*)\s*`)
const QUOTED = String.raw`${DOUBLE}|'(?:[^']|'')*'`
const BARE_KEY = String.raw`/[\w-]+|[a-zA-Z]+\s*(?:${DOUBLE}|${REGEX})?(?:\s*\[[^\]]*\])*`
const ENTRY = new RegExp(String.raw`^( *- )\s*(${QUOTED}|${BARE_KEY})\s*(?:(:)\s*(.*)|#.*)?$`)
const QUOTED_VALUE = new RegExp(String.raw`^(${QUOTED})\s*(?:#.*)?$`)
const BLOCK_HEADER = /^[|>][+\-\d]{0,2}$/
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '"': '"', '\\': '\\', '/': '/' }

/** An escape that means nothing, such as the `\d` of a pattern, stays as it is. */
function unquote(text: string): string {
  const body = text.slice(1, -1)
  if (text.startsWith("'")) return body.replaceAll("''", "'")
  return body.replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)/g, (whole, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
  )
}

/**
 * People write `- heading "Total: 5"` and `- text: Order #5`, which YAML would refuse or cut short. So an entry that
 * is whole on its line gets quotes. One that goes on in further lines is left to YAML's own rules. Indentation is
 * doubled, since YAML does not nest by one space or by a tab.
 */
function withQuotes(yaml: string): string {
  const lines = yaml
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/^\s+/, (space) => '  '.repeat(space.length)).trimEnd())
  const indentOf = (line = ''): number => line.search(/\S/)
  let scalarIndent = Infinity
  const quoted = lines.map((line, index) => {
    if (line === '' || indentOf(line) > scalarIndent) return line
    scalarIndent = Infinity
    const [, dash, key = '', colon, value = ''] = ENTRY.exec(line) ?? []
    if (!dash) return line
    const head = `${dash}${JSON.stringify(/^["']/.test(key) ? unquote(key) : key)}${colon ?? ''}`
    const next = lines[index + 1] ?? ''
    const goesOn = indentOf(next) > indentOf(line) && (BLOCK_HEADER.test(value) || !/^ *[-#]/.test(next))
    if (colon && goesOn) scalarIndent = indentOf(line)
    if (goesOn || value === '') return `${head} ${value}`
    const inQuotes = QUOTED_VALUE.exec(value)?.[1]
    return `${head} ${JSON.stringify(inQuotes ? unquote(inQuotes) : value)}`
  })
  return quoted.join('\n')
}

function parseText(text: string): TemplateText {
  const trimmed = text.trim()
  if (trimmed.length < 3 || !trimmed.startsWith('/') || !trimmed.endsWith('/')) return normalizeSpace(text)
  try {
    RegExp(trimmed.slice(1, -1))
    return { regex: trimmed.slice(1, -1) }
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
      if (!/^-?\d+$/.test(value)) throw new Error('[level] takes a number, as in [level=2]')
      node.level = Number(value)
      return
    case 'checked':
    case 'pressed':
      if (flag === undefined && value !== 'mixed') throw new Error(`[${state}] takes true, false or mixed`)
      node[state] = flag ?? 'mixed'
      return
    case 'invalid':
      if (flag === undefined && value !== 'grammar' && value !== 'spelling')
        throw new Error('[invalid] takes true, false, grammar or spelling')
      node.invalid = flag ?? (value as 'grammar' | 'spelling')
      return
    case 'disabled':
    case 'expanded':
    case 'required':
    case 'selected':
    case 'active':
      if (flag === undefined) throw new Error(`[${state}] takes true or false`)
      node[state] = flag
      return
    default:
      throw new Error(
        `[${state}] is none of level, checked, disabled, expanded, invalid, pressed, required, selected and active`,
      )
  }
}

/** Reads `role "name" [state]`. */
function parseKey(source: string): TreeTemplate {
  const [whole, role, name, states = ''] = KEY.exec(source) ?? []
  if (!whole || !role || role === 'fragment') throw new Error('an entry starts with a role, as in `- button "Save"`')
  const node: TreeTemplate = { role, children: [] }
  if (name?.startsWith('/')) node.name = { regex: RegExp(name.slice(1, -1)) && name.slice(1, -1) }
  // As in Playwright, an empty name asks for nothing.
  else if (name && name !== '""') node.name = normalizeSpace(unquote(name))
  for (const [, body = ''] of states.matchAll(/\[([^\]]*)\]/g)) {
    const [state = '', value = 'true'] = body.split('=').map((part) => part.trim())
    applyState(node, state, value)
  }
  const rest = source.slice(whole.length)
  if (rest !== '') throw new Error(`unexpected \`${rest}\`; a name goes in double quotes or between slashes`)
  return node
}

/** Adds one entry to `parent`, and returns its node if it has one. */
function addEntry(key: string, text: string | undefined, parent: TreeTemplate): TreeTemplate | undefined {
  if (key === '/children') {
    if (text !== 'contain' && text !== 'equal' && text !== 'deep-equal')
      throw new Error('/children takes contain, equal or deep-equal')
    parent.mode = text
  } else if (/^\/[\w-]+$/.test(key)) parent.props = { ...parent.props, [key.slice(1)]: parseText(text ?? '') }
  else if (key === 'text' && text !== undefined) parent.children.push({ text: parseText(text) })
  else {
    const node = parseKey(key)
    parent.children.push(node)
    if (text?.trim() === '') node.mode = 'equal'
    else if (text !== undefined) node.children.push({ text: parseText(text) })
    return node
  }
  return undefined
}

/** Reads aria-snapshot YAML, at any common indentation, into a `fragment` template. */
export function parseTemplate(yaml: string): TreeTemplate {
  const lineCounter = new LineCounter()
  const { contents, errors } = parseDocument(withQuotes(yaml), { schema: 'failsafe', lineCounter, prettyErrors: false })
  let offset = 0

  function addAll(list: Node, parent: TreeTemplate, depth: number): void {
    offset = list.range![0]
    if (!isSeq<Node>(list)) throw new Error('each line starts with `- `')
    if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`)
    for (const item of list.items) {
      offset = item.range![0]
      const pairs = isMap<Node, Node | null>(item) ? item.items : [{ key: item, value: null }]
      for (const { key, value } of pairs) {
        if (!isScalar<string>(key)) throw new Error('an entry starts with a role, as in `- button "Save"`')
        const isText = isScalar<string>(value) && (value.value !== '' || value.type !== 'PLAIN')
        const node = addEntry(key.value, isText ? value.value : undefined, parent)
        if (!value || isScalar(value)) continue
        if (!node) throw new Error(`${key.value} takes a text, and no entries`)
        addAll(value, node, depth + 1)
      }
    }
  }

  const root: TreeTemplate = { role: 'fragment', children: [] }
  try {
    const [fault] = errors
    offset = fault?.pos[0] ?? 0
    if (fault)
      throw new Error(
        `it is not valid YAML (${fault.message}). Look for an entry that does not line up, or is under one that already has a value`,
      )
    if (contents) addAll(contents, root, 1)
    return root
  } catch (error) {
    const { line } = lineCounter.linePos(offset)
    const content = yaml
      .split(/\r\n?|\n/)
      [line - 1]?.trim()
      .slice(0, 200)
    throw new RidealongError('InvalidTree', `cannot read line ${line} of the tree: ${messageOf(error)}`, content)
  }
}
