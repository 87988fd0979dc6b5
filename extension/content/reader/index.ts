/**
 * Reads a page in depth. It is a bundle of its own, injected on first use, so that no navigation pays for it. It must
 * not import the driver's link or clock, of which there would then be two.
 */
import { beginAriaCaches, endAriaCaches } from 'ivya/utils'
import type { Studied, Studies, StudyName } from '../../../framework/protocol/studies.ts'
import type { TreeNode } from '../../../framework/tree/node.ts'
import { withoutMarks } from '../../shared/state-marks.ts'
import { ariaTree, treeRoot } from '../aria-tree.ts'
import { isSecretField } from '../element-text.ts'
import { elementOf, refOf } from '../refs.ts'
import { descendants } from '../shadow-roots.ts'
import { readBlocks } from './blocks.ts'
import { identify, roleIfActionable } from './controls.ts'
import { planDismissals } from './dismissal.ts'
import { PauseBar } from './pause-bar.ts'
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

const STUDIES: { [N in StudyName]: (element: Element, args: Studies[N][0]) => Studies[N][1] } = {
  tree: (element) => withoutBlindFrames(ariaTree(treeRoot(element), { refs: true, fallbackRole: roleIfActionable })),
  read: (element) => readBlocks(treeRoot(element)),
  recon: (element, args) => survey(treeRoot(element), args),
  overlays: (element, args) => planDismissals(treeRoot(element), args),
  identify,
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
  study(name: StudyName, element: Element, args: object): Studied {
    const secrets = [...descendants(document)].filter(isSecretField).map((field) => (field as HTMLInputElement).value)
    beginAriaCaches()
    try {
      return { found: STUDIES[name](element, args as never), secrets: secrets.filter(Boolean) }
    } finally {
      endAriaCaches()
    }
  },
  pauseBar: (message: string): PauseBar => new PauseBar(message),
}

export type Reader = typeof reader

Object.assign(window, { ridealongReader: reader })
