import type { Reading } from '../../../framework/shared/protocol/readings.ts'
import type { TreeNode } from '../../../framework/shared/tree/node.ts'
import { withoutMarks } from '../../shared/state-marks.ts'
import { ariaTree, treeRoot } from '../aria/aria-tree.ts'
import { fieldOf, hasState } from '../dom/element-state.ts'
import { boxOf } from '../dom/geometry.ts'
import { findOne, NotYet, waitForOne, withOne } from '../locators/locate.ts'
import { resolve } from '../locators/resolve.ts'
import { sleep } from '../waiting/clock.ts'
import type { ContentStep } from './step.ts'

const STEADY_MS = 100

function documentHtml(): string {
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : ''
  return doctype + withoutMarks(document.documentElement?.outerHTML ?? '')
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
      return reading.part === 'title' ? document.title : documentHtml()
    case 'state':
      return hasState(await waitForOne(step), reading.state)
    case 'field': {
      const element = await waitForOne(step)
      if (reading.field !== 'innerText' || element instanceof HTMLElement) return fieldOf(element, reading.field)
      throw step.failure('WrongElement', 'Only an HTML element has an innerText.', 'Use textContent().')
    }
    case 'attribute':
      return (await waitForOne(step)).getAttribute(reading.name)
    case 'box': {
      const element = await waitForOne(step)
      return element.getClientRects().length > 0 ? boxOf(element.getBoundingClientRect()) : null
    }
  }
}

export function readTree(steady: boolean, step: ContentStep): Promise<TreeNode> {
  return withOne(step, async (element) => {
    const tree = ariaTree(treeRoot(element))
    if (!steady) return tree
    await sleep(STEADY_MS)
    const same = element.isConnected && JSON.stringify(ariaTree(treeRoot(element))) === JSON.stringify(tree)
    return same ? tree : new NotYet('ElementNotReady', () => 'Its tree keeps changing. Choose a part that is at rest.')
  })
}
