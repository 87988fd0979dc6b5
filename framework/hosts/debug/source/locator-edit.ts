/** Where the steps of a locator are written, and the smallest change that writes others there. */
import { describeQuery, type Query, type QueryStep } from '../../../shared/query.ts'
import { quote } from '../../../shared/text-pattern.ts'
import type { Frame } from './loaded-files.ts'
import type { Edit, SourceFile } from './source-file.ts'
import {
  inDoubleQuotes,
  isCall,
  isString,
  memberName,
  nodesAt,
  nodesIn,
  usesDoubleQuotes,
  type Node,
  type NodeOf,
} from './syntax.ts'
import { isLocatorMethod } from './typed-locator.ts'

/** The methods of a page that take a selector first, and that a locator has under the same name. */
const TAKES_SELECTOR =
  /^(?:click|dblclick|tap|hover|focus|fill|type|press|check|uncheck|setChecked|selectOption|setInputFiles|dispatchEvent|textContent|inner(?:Text|HTML)|inputValue|getAttribute)$/

/** A call such as `.getByRole(…)`, which has made the steps from `from` up to `to` of a query. */
export interface Link {
  from: number
  to: number
  file: SourceFile
  call: NodeOf<'CallExpression' | 'OptionalCallExpression'>
  method: string
  /** The frames that led to it, its own first. */
  frames: Frame[]
}

export interface FileEdit {
  file: SourceFile
  edits: Edit[]
  /** Set if the change is in a caller, and so holds only for calls through this many of the same frames. */
  depth?: number
}

function linksOf(origins: Frame[][]): Link[] {
  const links: Link[] = []
  for (const [i, frames] of origins.entries()) {
    const [frame] = frames
    // A stack names a method's call by the place of the method's name.
    const [, member, call] = frame ? nodesAt(frame.file.syntax, frame.offset) : []
    const method = memberName(member) ?? ''
    if (!frame || !isCall(call) || !(isLocatorMethod(method) || TAKES_SELECTOR.test(method))) continue
    const last = links.at(-1)
    if (last?.call === call && last.to === i) last.to++
    else links.push({ from: i, to: i + 1, file: frame.file, call, method, frames })
  }
  return links
}

function receiverOf({ call }: Link): Node {
  return (call.callee as NodeOf<'MemberExpression'>).object
}

/** The runs of calls that could be rewritten to mend step `at`, the shortest first. Each is part of one expression. */
export function runsAround(query: Query, origins: Frame[][], at: number): Link[][] {
  const links = linksOf(origins)
  const own = links.findIndex(({ from, to }) => from <= at && at < to)
  if (own < 0) return []
  const joins = (i: number): boolean =>
    i > 0 &&
    i < links.length &&
    receiverOf(links[i]!) === links[i - 1]!.call &&
    query.slice(links[i - 1]!.from, links[i]!.to).every(({ by }) => by !== 'frame')
  let [first, last] = [own, own]
  while (joins(first)) first--
  while (joins(last + 1)) last++
  const spans = new Set([`${own},${own}`, `${own},${last}`, `${first},${last}`])
  return [...spans].map((span) => span.split(',').map(Number)).map(([a, b]) => links.slice(a, b! + 1))
}

function textOf(step: QueryStep | undefined): string | undefined {
  if (step?.by === 'selector') return step.selector
  const pattern = step?.by === 'role' ? step.name : step && 'pattern' in step ? step.pattern : undefined
  return pattern && 'text' in pattern ? pattern.text : undefined
}

/** The one string that says `text`: in the call, else in a call that led to it, else in one of their files. */
function literalOf({ frames }: Link, text: string): { file: SourceFile; literal: Node; depth: number } | undefined {
  const scopes = [
    ...frames.map(({ file, offset }) => ({ file, roots: nodesAt(file.syntax, offset).find(isCall)?.arguments ?? [] })),
    ...frames.map(({ file }) => ({ file, roots: [file.syntax.program] })),
  ]
  for (const [i, { file, roots }] of scopes.entries()) {
    const found = roots.flatMap((root) => [...nodesIn(root)]).filter((node) => isString(node) && node.value === text)
    if (found.length > 0)
      return found.length === 1 ? { file, literal: found[0]!, depth: (i % frames.length) + 1 } : undefined
  }
  return undefined
}

function renaming(link: Link, old: Query, steps: Query): FileEdit | undefined {
  const [before, after] = [textOf(old[0]), textOf(steps[0])]
  if (before === undefined || after === undefined || old.length !== 1) return undefined
  if (describeQuery(old).replace(quote(before), () => quote(after)) !== describeQuery(steps)) return undefined
  const found = literalOf(link, before)
  if (!found) return undefined
  const { file, literal, depth } = found
  const text = file.loaded[literal.start!] === '"' ? inDoubleQuotes(quote(after)) : quote(after)
  return { file, depth, edits: [{ start: literal.start!, end: literal.end!, text }] }
}

/** Other callers pass other values, so a call that has variables in it cannot be given fixed ones. */
function hasVariables(node: Node): boolean {
  if (node.type === 'ObjectExpression')
    return node.properties.some((it) => it.type !== 'ObjectProperty' || hasVariables(it.value))
  if (node.type === 'TemplateLiteral') return node.expressions.length > 0
  return !node.type.endsWith('Literal') && node.type !== 'UnaryExpression'
}

/** The change that has `run` make `steps` in the place of `old`. None if that would take a variable's place. */
export function locatorEdit(run: Link[], old: Query, steps: Query): FileEdit | undefined {
  const [first, last] = [run[0]!, run.at(-1)!]
  const renamed = run.length === 1 ? renaming(first, old, steps) : undefined
  if (renamed) return renamed
  const { file, method, call } = last
  const takesSelector = TAKES_SELECTOR.test(method)
  const replaced = takesSelector ? call.arguments.slice(0, 1) : run.flatMap((link) => link.call.arguments)
  if (replaced.some(hasVariables)) return undefined

  // Only at a locator's start is the receiver a page, which the locators inside a filter start from too.
  const receiver = receiverOf(first)
  const root = first.from === 0 ? file.loaded.slice(receiver.start!, receiver.end!) : 'page'
  const source = describeQuery(steps, root).slice(root.length + 1)
  const text = usesDoubleQuotes(file.syntax) ? inDoubleQuotes(source) : source
  const start = (first.call.callee as NodeOf<'MemberExpression'>).property.start!
  if (takesSelector)
    return { file, edits: [{ start, end: call.arguments[1]?.start ?? call.end! - 1, text: `${text}.${method}(` }] }
  return { file, edits: [{ start, end: call.end!, text: method === 'frameLocator' ? `${text}.contentFrame()` : text }] }
}
