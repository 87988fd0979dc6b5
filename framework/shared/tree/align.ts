import {
  asFragment,
  matchesChild,
  matchesHead,
  matchesTemplateText,
  type TemplateChild,
  type TreeChild,
} from './match.ts'
import { STATE_NAMES, type TemplateText, type TreeNode, type TreeTemplate } from './node.ts'
import { toTemplate } from './render.ts'

function whole(child: TreeChild): TemplateChild {
  return typeof child === 'string' ? { text: child } : toTemplate(child)
}

function keep(actual: string, wanted: TemplateText): TemplateText {
  return matchesTemplateText(actual, wanted) ? wanted : actual
}

/** How alike a node and a template are; 0 when they are not even of one kind. */
function likeness(node: TreeChild, template: TemplateChild): number {
  if ('text' in template) return typeof node !== 'string' ? 0 : matchesChild(node, template) ? 4 : 1
  if (typeof node === 'string' || (template.role !== 'fragment' && node.role !== template.role)) return 0
  const named = template.name !== undefined && matchesTemplateText(node.name, template.name)
  const below = template.children.map((wanted) =>
    node.children.reduce((best, child) => Math.max(best, likeness(child, wanted)), 0),
  )
  return 1 + (named ? 2 : 0) + (matchesHead(node, template) ? 1 : 0) + below.reduce((sum, score) => sum + score, 0)
}

function alignChildren(children: TreeChild[], wanted: TemplateChild[], all: boolean, deep: boolean): TemplateChild[] {
  const pairs = new Map<number, TemplateChild>()
  const free = (i: number): boolean => !pairs.has(i)
  const unmatched = wanted.filter((template) => {
    const after = Math.max(-1, ...pairs.keys())
    const fits = (child: TreeChild, i: number): boolean => free(i) && matchesChild(child, template, deep)
    const inOrder = children.findIndex((child, i) => i > after && fits(child, i))
    const index = inOrder >= 0 ? inOrder : children.findIndex(fits)
    if (index >= 0) pairs.set(index, template)
    return index < 0
  })
  let missing = false
  for (const template of unmatched) {
    const scores = children.map((child, i) => (free(i) ? likeness(child, template) : 0))
    const best = scores.reduce((top, score) => Math.max(top, score), 0)
    if (best > 0) pairs.set(scores.indexOf(best), template)
    else missing = true
  }
  return children.flatMap((child, i) => {
    const template = pairs.get(i)
    if (template) return [alignChild(child, template, deep)]
    return all || missing ? [whole(child)] : []
  })
}

function alignChild(node: TreeChild, template: TemplateChild, deep: boolean): TemplateChild {
  if (matchesChild(node, template, deep)) return template
  if (typeof node === 'string' || 'text' in template) return whole(node)
  const mode = template.mode ?? (deep ? 'deep-equal' : 'contain')
  const states = STATE_NAMES.filter((state) => template[state] !== undefined)
  const props = Object.entries(template.props ?? {})
  return {
    role: template.role,
    name: template.name === undefined ? undefined : keep(node.name, template.name),
    ...Object.fromEntries(states.map((state) => [state, node[state] ?? (state === 'level' ? undefined : false)])),
    props: Object.fromEntries(props.map(([key, text]) => [key, keep(node.props?.[key] ?? '', text)])),
    mode: template.mode,
    children: alignChildren(node.children, template.children, mode !== 'contain', mode === 'deep-equal'),
  }
}

/**
 * The tree in the template's own terms: lines that fit stay as they were written, lines that do not show what is
 * there instead, and what the template left out stays out. Set against the template it is a short diff, and it is
 * what `-u` writes.
 */
export function alignTree(root: TreeNode, template: TreeTemplate): TreeTemplate {
  let nearest = asFragment(root)
  if (template.children.length === 0) return toTemplate(nearest)
  let best = likeness(nearest, template)
  const visit = (node: TreeChild): void => {
    if (typeof node === 'string') return
    const score = likeness(node, template)
    if (score > best) [nearest, best] = [node, score]
    node.children.forEach(visit)
  }
  nearest.children.forEach(visit)
  return alignChild(nearest, template, false) as TreeTemplate
}
