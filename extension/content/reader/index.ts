/**
 * Reads a page in depth. It is a bundle of its own, injected on first use, so that no navigation pays for it. It must
 * not import the driver's link or clock, of which there would then be two.
 */
import { beginAriaCaches, endAriaCaches } from 'ivya/utils'
import type { Inspected, Inspections, InspectionName } from '../../../framework/shared/protocol/inspections.ts'
import type { TreeNode } from '../../../framework/shared/tree/node.ts'
import { withoutMarks } from '../../shared/state-marks.ts'
import { ariaTree, treeRoot } from '../aria/aria-tree.ts'
import { isSecretField } from '../dom/element-text.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { elementOf, refOf } from '../locators/refs.ts'
import { readBlocks } from './blocks.ts'
import { identify, roleIfActionable } from './controls.ts'
import { planDismissals } from './dismissal.ts'
import { mark, nearMisses, respell } from './mending.ts'
import { PauseBar } from './pause-bar.ts'
import { pick } from './picking.ts'
import { findEach, locateResult, shown } from './results.ts'
import { scroll } from './scrolling.ts'
import { isReadableFrame, shownElements } from './shown.ts'
import { computedStyle } from './style.ts'
import { survey } from './survey.ts'

function withoutBlindFrames(node: TreeNode): TreeNode {
  node.children = node.children.flatMap((child): TreeNode['children'] => {
    if (typeof child === 'string') return [child]
    return child.role === 'iframe' && !isReadableFrame(elementOf(child.ref!)!) ? [] : [withoutBlindFrames(child)]
  })
  return node
}

function entriesOf(area: 'localStorage' | 'sessionStorage'): Record<string, string> {
  try {
    return Object.fromEntries(Object.entries(window[area]))
  } catch {
    // A sandboxed document has no storage.
    return {}
  }
}

const INSPECTIONS: { [N in InspectionName]: (element: Element, args: Inspections[N][0]) => Inspections[N][1] } = {
  tree: (element, { boxes }) =>
    withoutBlindFrames(ariaTree(treeRoot(element), { refs: true, boxes, fallbackRole: roleIfActionable })),
  read: (element) => readBlocks(treeRoot(element)),
  recon: (element, args) => survey(treeRoot(element), args),
  overlays: (element, args) => planDismissals(treeRoot(element), args),
  identify,
  shown,
  result: locateResult,
  findEach,
  mark,
  pick,
  nearMisses,
  respell,
  frames: (element) => ({
    url: location.href,
    title: document.title,
    frames: shownElements(treeRoot(element)).filter(isReadableFrame).map(refOf),
  }),
  html: (element) => withoutMarks(element.outerHTML),
  storage: () => ({ localStorage: entriesOf('localStorage'), sessionStorage: entriesOf('sessionStorage') }),
  style: computedStyle,
  scroll,
}

const reader = {
  inspect(name: InspectionName, element: Element, args: object): Inspected {
    const secrets = [...descendants(document)].filter(isSecretField).map((field) => (field as HTMLInputElement).value)
    beginAriaCaches()
    try {
      return { found: INSPECTIONS[name](element, args as never), secrets: secrets.filter(Boolean) }
    } finally {
      endAriaCaches()
    }
  },
  pauseBar: (message: string): PauseBar => new PauseBar(message),
}

export type Reader = typeof reader

Object.assign(window, { ridealongReader: reader })
