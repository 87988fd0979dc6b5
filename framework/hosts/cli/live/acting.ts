import { wayOf } from '../../../driver/tab/refs.ts'
import { TARGET, Target } from '../../../driver/tab/target.ts'
import { identify, type Identified } from '../../../features/reading/inspect.ts'
import { giveTimeToSettle } from '../../../features/reading/stability.ts'
/** Does one step in a live session, and notes it in the journal with its effects. */
import { Locator } from '../../../fixtures/page/locator.ts'
import { hasCode } from '../../../shared/errors.ts'
import type { ActionEvent } from '../../../shared/protocol/recording.ts'
import { describeQuery, type Query } from '../../../shared/query.ts'
import { changeBetween, type TreeChange } from '../../../shared/tree/change.ts'
import type { TreeNode } from '../../../shared/tree/node.ts'
import type { TargetFrame } from './choose-tab.ts'
import type { LiveSession } from './session.ts'
import { targetOf } from './targets.ts'

const SETTLE = { quiet: 150, timeout: 3000 }
const FIELDS = ['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider']
const LOOK_MS = 1000

export interface Element extends Identified {
  locator: Locator
  /** As a spec would write it. */
  source: string
}

export async function findElement(place: TargetFrame, text: string, verb: string): Promise<Element> {
  const named = await targetOf(place, text)
  const found = await named
    .step(verb, () => identify(named, verb))
    .catch((error: unknown) => {
      if (hasCode(error, 'AmbiguousLocator'))
        error.message = error.message.replace(/Narrow the locator.*$/, 'Use a ref: `ridealong find` lists them.')
      throw error
    })
  // A name is followed anew while the action waits, as in a spec. A ref stays the one element.
  return { ...found, locator: new Locator(named), source: describeQuery(found.query, 'page') }
}

export interface CliAction {
  /** As it is printed: `click page.getByRole('button')`. Never with typed text. */
  summary: string
  /** What it is in a spec. A function is called once the action is done. */
  steps: Omit<ActionEvent, 'type'>[] | (() => Omit<ActionEvent, 'type'>[])
  /** What it acts on. If that is in a frame, the frame is watched too. */
  element?: Element
  run(): Promise<unknown>
}

/** The plain tree, as `toMatchTree` sees it. None if the document has gone or cannot be read. */
async function treeOf(document: Target): Promise<TreeNode | undefined> {
  const [read] = await Promise.allSettled([
    document.send('read the tree of', 'element.tree', { steady: false }, { timeout: LOOK_MS }),
  ])
  return read.status === 'fulfilled' ? read.value : undefined
}

function withoutValues(node: TreeNode): TreeNode {
  const children = FIELDS.includes(node.role) ? [] : node.children
  return {
    ...node,
    checked: undefined,
    children: children.map((it) => (typeof it === 'string' ? it : withoutValues(it))),
  }
}

/** That a field holds what was just put into it is not worth an assertion. */
export function changeOf(before: TreeNode | undefined, after: TreeNode, entersValue: boolean): TreeChange {
  return entersValue
    ? changeBetween(before && withoutValues(before), withoutValues(after))
    : changeBetween(before, after)
}

interface Watched {
  document: Target
  /** How a spec reaches it. */
  frame: Query
  before: TreeNode | undefined
}

async function noteEffects(
  session: LiveSession,
  { page }: TargetFrame,
  watched: Watched[],
  from: string,
  t: number,
  entersValue: boolean,
): Promise<void> {
  const { journal } = session
  const unrest = await Promise.allSettled(watched.map(({ document }) => giveTimeToSettle(document, SETTLE, t)))
  const [reason] = unrest.flatMap((outcome) => (outcome.status === 'fulfilled' && outcome.value) || [])
  if (reason) journal.notify(`The page has not come to rest. ${reason}`)
  if (page.isClosed()) return journal.notify('The tab has closed.')

  await journal.popupsOpened
  for (const popup of journal.popups) {
    await Promise.allSettled([popup.waitForURL((url) => url.protocol !== 'about:', { timeout: SETTLE.timeout })])
    journal.add({ type: 'navigation', url: popup.url() }, popup)
  }
  const moved = page.url() !== from
  if (moved) journal.add({ type: 'navigation', url: page.url() }, page)
  for (const { document, frame, before } of watched) {
    const after = moved && frame.length > 0 ? undefined : await treeOf(document)
    if (after) journal.add({ type: 'change', change: changeOf(before, after, entersValue), frame }, page)
  }
}

/** Returns when the action is done. Its effects are awaited in the background, as `journal.settling`. */
export async function perform(session: LiveSession, place: TargetFrame, cliAction: CliAction): Promise<void> {
  const { journal } = session
  const { page } = place
  const top = page[TARGET]
  await journal.settling
  const way = wayOf(cliAction.element?.target.query ?? [])
  const documents = [{ document: top, frame: [] as Query }]
  if (way.length > 0) documents.push({ document: new Target(top.tab, way), frame: wayOf(cliAction.element!.query) })
  const isBlank = page.url() === 'about:blank' && !cliAction.element
  const watched = await Promise.all(
    documents.map(async (it) => ({ ...it, before: isBlank ? undefined : await treeOf(it.document) })),
  )

  const from = page.url()
  const t = journal.begin(cliAction.summary, page).start
  await cliAction.run()
  const steps = typeof cliAction.steps === 'function' ? cliAction.steps() : cliAction.steps
  journal.keep(steps, page, from)
  const [first] = steps
  const entersValue = steps.some(({ action }) => ['fill', 'type', 'select', 'check'].includes(action.do))
  const expected = first?.action.do === 'goto' ? first.action.url : from
  journal.settling = Promise.allSettled([noteEffects(session, place, watched, expected, t, entersValue)])
}
