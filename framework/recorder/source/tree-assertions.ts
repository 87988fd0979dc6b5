import { escapeRegex } from '../../shared/escape-regex.ts'
/** Chooses the few lines of a change that say what happened, and that will be true again. */
import type { Query } from '../../shared/query.ts'
import { toLocatorPattern } from '../../shared/text-pattern.ts'
import { placeOf, ROW_ROLES, type ChangedNode, type ChangedText } from '../../shared/tree/change.ts'
import type { TemplateText, TreeNode, TreeTemplate } from '../../shared/tree/node.ts'
import { renderTemplate } from '../../shared/tree/render.ts'
import { splitVolatile } from '../../shared/tree/volatile.ts'
import { isBusyText } from '../steps/effects.ts'
import { lasting } from './literals.ts'

export interface TreeContext {
  /** What the test has typed or chosen so far. */
  typed: readonly string[]
  /** Whether a place changes by itself. */
  isRestless(place: string): boolean
  /** Whether it may. */
  isDoubtful(place: string): boolean
  /** Whether the step has another assertion, which shows that it did something. */
  proven: boolean
  /** Whether nothing else that a person can see has come of the step. */
  isOnlySign: boolean
}

export interface TreeAssertion {
  area: Query
  yaml: string
}

type Part = ChangedNode | ChangedText

/** One thing that could be asserted: a text, or a node's name or state. */
interface Line {
  part: Part
  path: ChangedNode[]
  text: TemplateText | undefined
  /** The lower, the more it tells. */
  rank: number
}

const RANK = { outcome: 0, heading: 1, content: 2, data: 3, control: 4, filling: 5, counter: 6 }
const LIVE = new Set(['status', 'alert', 'log'])
const FRAMING = new Set(['banner', 'navigation', 'contentinfo', 'complementary'])
const CONTROLS = new Set(
  'button link textbox searchbox combobox checkbox radio switch slider spinbutton img tab columnheader'.split(' '),
)
const NAMED_BY_CONTENT = new Set(['row', 'cell', 'gridcell', 'listitem', 'treeitem', 'option', 'link', 'button'])
const PASSING = new Set(['tooltip', 'progressbar', 'timer', 'marquee'])
const TOGGLES = ['checked', 'pressed', 'selected', 'expanded'] as const
/** With more lines than this, it is a new view, most of which is data. */
const NEW_VIEW = 20
const MAX_LINES = 8
const MAX_TEXT = 100

/** Of a long text, the words that are new. */
function excerpt(text: string, was: string): string {
  const [now, before] = [text.split(' '), was.split(' ')]
  let [start, end] = [0, now.length]
  while (start < end - 1 && now[start] === before[start]) start++
  while (end > start + 1 && now[end - 1] === before[before.length - (now.length - end) - 1]) end--
  return now.slice(Math.max(start - 1, 0), Math.min(end + 1, start + 10)).join(' ')
}

function templateText(text: string, was: string, keep: readonly string[]): TemplateText {
  const isLong = text.length > MAX_TEXT
  const general = lasting(isLong ? excerpt(text, was) : text, { keep })
  // Between slashes, plain text would be read as a pattern.
  return typeof general === 'string' && (isLong || /^\/.+\/$/.test(general)) ? { regex: escapeRegex(general) } : general
}

/** Several rows that come at once are a site's data, which changes more often than its wording. */
function isListing({ children }: ChangedNode): boolean {
  return children.filter((child) => 'role' in child && ROW_ROLES.has(child.role)).length >= 3
}

function lineFor(part: Part, path: ChangedNode[], context: TreeContext): Line | undefined {
  const shown = 'role' in part ? part.name : part.text
  const isState = 'role' in part && part.how === 'state'
  if (!isState && (!/[\p{L}\p{N}]/u.test(shown) || isBusyText(shown))) return undefined
  const line = { part, path, text: shown ? templateText(shown, part.was ?? '', context.typed) : undefined }
  const roles = [...path, part].flatMap((node) => ('role' in node ? node.role : []))

  const pieces = splitVolatile(shown, { keep: context.typed })
  const isCounter = pieces.every(({ text, pattern }) => !pattern || /^\d{1,3}$/.test(text))
  const isLive = roles.some((role) => LIVE.has(role))
  // A clock, a date or an id on its own says nothing.
  if (!isState && !isCounter && pieces.every(({ text, pattern }) => pattern ?? !/\p{L}/u.test(text))) return undefined
  const isNew = [...path, part].some((it) => it.how === 'new')
  const mayTick = !isNew && context.isDoubtful(placeOf(path.at(-1)!, part))
  const isFilled = !isNew && part.was === undefined && typeof line.text === 'object' && pieces.length > 1
  if (mayTick && isFilled && !isLive && !context.typed.some((typed) => shown.includes(typed))) return undefined

  // A pattern that the old text fits too would pass if the step did nothing.
  if (typeof line.text === 'object' && part.was !== undefined && new RegExp(line.text.regex).test(part.was)) {
    return isCounter && !mayTick ? { ...line, rank: RANK.counter } : undefined
  }
  const echoes = context.typed.some((typed) => typed.length > 2 && shown.includes(typed))
  if (isLive && !CONTROLS.has(roles.at(-1)!)) return { ...line, rank: RANK.outcome }
  if (echoes && !CONTROLS.has(roles.at(-1)!)) return { ...line, rank: RANK.outcome }
  if (isFilled) return { ...line, rank: RANK.filling }
  if (path.some(isListing)) return { ...line, rank: RANK.data }
  if (part.how === 'renamed' || isState) return { ...line, rank: RANK.content }
  if (roles.some((role) => CONTROLS.has(role) || FRAMING.has(role))) return { ...line, rank: RANK.control }
  return { ...line, rank: roles.includes('heading') ? RANK.heading : RANK.content }
}

function linesOf(node: ChangedNode, path: ChangedNode[], context: TreeContext): Line[] {
  const here = [...path, node]
  return node.children.flatMap((child) => {
    if (child.how === 'context' || ('role' in child && PASSING.has(child.role))) return []
    const isLabel = 'text' in child && node.children.some((other) => 'role' in other && other.name === child.text)
    if (isLabel) return []
    const leadsOn = 'role' in child && child.how === undefined && child.children.length > 0
    if (!leadsOn && context.isRestless(placeOf(node, child))) return []
    const inner = 'role' in child ? linesOf(child, here, context) : []
    const speaks = !('role' in child) || child.children.length === 0 || child.how === 'state'
    return [...(speaks ? [lineFor(child, here, context) ?? []].flat() : []), ...inner]
  })
}

function choose(lines: Line[], { proven, isOnlySign }: TreeContext): Line[] {
  const ranked = (rank: number): Line[] => lines.filter((line) => line.rank === rank)
  const content = ranked(RANK.content)
  const telling = [
    ...ranked(RANK.outcome),
    ...ranked(RANK.heading).slice(0, lines.length > NEW_VIEW ? 1 : 3),
    ...(content.length > NEW_VIEW ? [] : content),
  ]
  if (telling.length > 0) return telling.slice(0, MAX_LINES)
  const others = [
    ...content,
    ...ranked(RANK.data),
    ...ranked(RANK.control),
    ...(isOnlySign ? ranked(RANK.filling) : []),
  ].slice(0, 3)
  if (others.length > 0 || !isOnlySign) return others
  // A counter that only the page keeps starts afresh in each run, and its value is the one sign of the step.
  const exactly = (line: Line): Line => ({ ...line, text: 'role' in line.part ? line.part.name : line.part.text })
  return ranked(RANK.counter).map((line) => (proven ? line : exactly(line)))
}

function toTemplate(node: ChangedNode, kept: Map<Part, Line | undefined>, keep: readonly string[]): TreeTemplate {
  const children = node.children.flatMap((child): TreeTemplate['children'] => {
    const wanted = kept.has(child) || child.how === 'context' || !kept.has(node)
    if (!wanted) return []
    if ('role' in child) return [toTemplate(child, kept, keep)]
    return [{ text: kept.get(child)?.text ?? templateText(child.text, '', keep) }]
  })
  const named = node.name && !(NAMED_BY_CONTENT.has(node.role) && children.length > 0)
  const name = kept.get(node)?.text ?? (named ? templateText(node.name, '', keep) : undefined)
  const states = node.how === 'state' ? TOGGLES.filter((state) => node[state] !== undefined) : []
  return { role: node.role, name, ...Object.fromEntries(states.map((state) => [state, node[state]])), children }
}

/** A template is looked for at any depth, so the wrappers around its lines add nothing. */
function unwrap(template: TreeTemplate): TreeTemplate {
  const [only, ...others] = template.children
  if (!only || others.length > 0 || 'text' in only || only.name || LIVE.has(only.role) || only.role === 'row')
    return template
  return only.children.length > 0 && only.children.every((child) => 'role' in child) ? unwrap(only) : template
}

function queryOf(area: ChangedNode | undefined): Query {
  if (!area?.unique) return []
  const isStable = area.name && typeof lasting(area.name) === 'string'
  const name = area.unique === 'name' || (isStable && area.role !== 'main') ? toLocatorPattern(area.name) : undefined
  return [{ by: 'role', role: area.role, ...(name && { name }) }]
}

export function treeAssertions(tree: ChangedNode, context: TreeContext): TreeAssertion[] {
  const byArea = new Map<ChangedNode, Line[]>()
  for (const line of choose(linesOf(tree, [], context), context)) {
    const usable = (node: ChangedNode): boolean =>
      node.unique === 'role' || (node.unique === 'name' && typeof lasting(node.name) === 'string')
    const area = line.path.findLast(usable) ?? tree
    byArea.set(area, [...(byArea.get(area) ?? []), line])
  }
  return [...byArea].map(([area, lines]) => {
    const kept = new Map<Part, Line | undefined>(lines.flatMap(({ path }) => path.map((node) => [node, undefined])))
    for (const line of lines) kept.set(line.part, line)
    const template = unwrap(toTemplate(area, kept, context.typed))
    return { area: queryOf(area), yaml: renderTemplate(template) }
  })
}

/** All of a tree that a person has picked, less what will be different next time. */
export function pickedTree(tree: TreeNode, keep: readonly string[]): string {
  const convert = ({ role, name, children, level, checked, pressed, selected, expanded }: TreeNode): TreeTemplate => ({
    role,
    name: name && !(NAMED_BY_CONTENT.has(role) && children.length > 0) ? templateText(name, '', keep) : undefined,
    ...Object.fromEntries(Object.entries({ level, checked, pressed, selected, expanded }).filter(([, on]) => on)),
    children: children.map((child) =>
      typeof child === 'string' ? { text: templateText(child, '', keep) } : convert(child),
    ),
  })
  return renderTemplate(convert(tree)) || '- /children: equal'
}
