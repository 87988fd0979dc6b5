import { diffArrays } from 'diff'
import type { TreeNode } from './node.ts'
import { renderTree } from './render.ts'

export interface DiffLine {
  /** A `context` line is an unchanged ancestor of a change. */
  change: 'added' | 'removed' | 'context'
  /** A line of the tree's YAML, with its indentation. */
  text: string
}

/** The search takes quadratic time in the number of edits. Past this, the trees are shown as wholly different. */
const MAX_EDITS = 2000

function depthOf(line: string): number {
  return line.search(/\S|$/)
}

/** A move of the focus, or a first child, does not make a node another. */
function identityOf(line: string): string {
  return line.replace(' [active]', '').replace(/:$/, '')
}

function linesOf(tree: TreeNode | string, refs: boolean): string[] {
  return (typeof tree === 'string' ? tree : renderTree(tree, { refs })).split('\n').filter(Boolean)
}

/** The lines that differ between two trees, given as nodes or as YAML, each below its ancestors. */
export function diffTrees(
  before: TreeNode | string,
  after: TreeNode | string,
  { refs = false }: { refs?: boolean } = {},
): DiffLine[] {
  const [old, now] = [linesOf(before, refs), linesOf(after, refs)]
  const runs = diffArrays(old.map(identityOf), now.map(identityOf), { maxEditLength: MAX_EDITS }) ?? [
    { removed: true, added: false, count: old.length },
    { removed: false, added: true, count: now.length },
  ]

  const lines: DiffLine[] = []
  let unshown: string[] = []
  let [oldAt, nowAt] = [0, 0]
  for (const { added, removed, count } of runs) {
    for (const text of removed ? old.slice(oldAt, oldAt + count) : now.slice(nowAt, nowAt + count)) {
      unshown = unshown.filter((ancestor) => depthOf(ancestor) < depthOf(text))
      if (!added && !removed) {
        unshown.push(text)
        continue
      }
      for (const ancestor of unshown.splice(0)) lines.push({ change: 'context', text: ancestor })
      lines.push({ change: added ? 'added' : 'removed', text })
    }
    if (!added) oldAt += count
    if (!removed) nowAt += count
  }
  return lines
}

const SIGNS = { added: '+', removed: '-', context: ' ' }

/** Each line begins with `+`, `-` or a space, and the YAML's own dash is left out. Empty when nothing differs. */
export function renderDiff(lines: DiffLine[]): string {
  return lines.map(({ change, text }) => `${SIGNS[change]} ${text.replace('- ', '')}`).join('\n')
}
