import type { Params } from '../../../framework/shared/protocol/commands/index.ts'
import type { Reading } from '../../../framework/shared/protocol/readings.ts'
import type { TreeNode } from '../../../framework/shared/tree/node.ts'
import { withoutMarks } from '../../shared/state-marks.ts'
import { ariaTree, treeRoot } from '../aria/aria-tree.ts'
import { fieldOf, hasState } from '../dom/element-state.ts'
import { boxOf } from '../dom/geometry.ts'
import { findOne, NotYet, waitForOne, withOne } from '../locators/locate.ts'
import { keptElementOf } from '../locators/refs.ts'
import { resolve } from '../locators/resolve.ts'
import { sleep } from '../waiting/clock.ts'
import type { ContentStep } from './step.ts'

const STEADY_MS = 100

function openShadowRoots(within: ParentNode): ShadowRoot[] {
  const roots = [...within.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
    shadowRoot?.mode === 'open' ? [shadowRoot] : [],
  )
  return roots.flatMap((root) => [root, ...openShadowRoots(root)])
}

function htmlWithShadows(root: HTMLElement): string {
  const inner = root.getHTML({ shadowRoots: openShadowRoots(root) })
  return (root.cloneNode() as Element).outerHTML.replace(/<\/[^<]+>$/, (endTag) => inner + endTag)
}

function documentHtml(includeShadow?: boolean): string {
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : ''
  const root = document.documentElement as HTMLElement | null
  return doctype + withoutMarks(root && includeShadow ? htmlWithShadows(root) : (root?.outerHTML ?? ''))
}

/** A handle's element can still be read when it has left the document. */
async function elementToRead(step: ContentStep): Promise<Element> {
  const [only, ...more] = step.query
  const isHandle = only?.by === 'ref' && only.written !== undefined && more.length === 0
  return (isHandle && keptElementOf(only.ref)) || waitForOne(step)
}

export async function read(reading: Reading, step: ContentStep): Promise<unknown> {
  switch (reading.read) {
    case 'count':
      return resolve(step.query).length
    case 'texts':
      return resolve(step.query).map((element) => fieldOf(element, reading.field))
    case 'visible': {
      const element = findOne(step)
      return element !== undefined && hasState(element, 'visible')
    }
    case 'document':
      return reading.part === 'title' ? document.title : documentHtml(reading.includeShadow)
    case 'state':
      return hasState(await waitForOne(step), reading.state)
    case 'field': {
      const element = await elementToRead(step)
      if (reading.field !== 'innerText' || element instanceof HTMLElement) return fieldOf(element, reading.field)
      throw step.failure('WrongElement', 'Only an HTML element has an innerText.', 'Use textContent().')
    }
    case 'attribute':
      return (await elementToRead(step)).getAttribute(reading.name)
    case 'box': {
      const element = await elementToRead(step)
      return element.getClientRects().length > 0 ? boxOf(element.getBoundingClientRect()) : null
    }
  }
}

export function readTree({ steady, boxes }: Params<'element.tree'>, step: ContentStep): Promise<TreeNode> {
  return withOne(step, async (element) => {
    const tree = ariaTree(treeRoot(element), { boxes })
    if (!steady) return tree
    await sleep(STEADY_MS)
    const same = element.isConnected && JSON.stringify(ariaTree(treeRoot(element))) === JSON.stringify(tree)
    return same ? tree : new NotYet('ElementNotReady', () => 'Its tree keeps changing. Choose a part that is at rest.')
  })
}
