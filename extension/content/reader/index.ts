/**
 * Reads a page in depth. It is a bundle of its own, injected on first use, so that no navigation pays for it. It must
 * not import the driver's link or clock, of which there would then be two.
 */
import { beginAriaCaches, endAriaCaches } from 'ivya/utils'
import type { Studied, Studies, StudyName } from '../../../framework/protocol/studies.ts'
import type { TreeNode } from '../../../framework/tree/node.ts'
import { ariaTree, treeRoot } from '../aria-tree.ts'
import { isSecretField } from '../element-text.ts'
import { elementOf } from '../refs.ts'
import { descendants } from '../shadow-roots.ts'
import { readBlocks } from './blocks.ts'
import { identify, roleIfActionable } from './controls.ts'
import { planDismissals } from './dismissal.ts'
import { PauseBar } from './pause-bar.ts'
import { isReadableFrame } from './shown.ts'
import { survey } from './survey.ts'

function withoutBlindFrames(node: TreeNode): TreeNode {
  node.children = node.children.flatMap((child): TreeNode['children'] => {
    if (typeof child === 'string') return [child]
    return child.role === 'iframe' && !isReadableFrame(elementOf(child.ref!)!) ? [] : [withoutBlindFrames(child)]
  })
  return node
}

const STUDIES: { [N in StudyName]: (element: Element, args: Studies[N][0]) => Studies[N][1] } = {
  tree: (element) => withoutBlindFrames(ariaTree(treeRoot(element), { refs: true, fallbackRole: roleIfActionable })),
  read: (element) => readBlocks(treeRoot(element)),
  recon: (element, args) => survey(treeRoot(element), args),
  overlays: (element, args) => planDismissals(treeRoot(element), args),
  identify,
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
