import { formatDuration, RidealongError } from '../../../framework/shared/errors.ts'
/** Takes a command to the document that its query leads to, through iframes and across navigations. */
import type { FrameTarget } from '../../../framework/shared/protocol/commands/frame.ts'
import type { ContentMethod, Params, Result } from '../../../framework/shared/protocol/commands/index.ts'
import { randomToken } from '../../../framework/shared/protocol/handshake.ts'
import type { Query } from '../../../framework/shared/query.ts'
import { pause } from '../../../framework/shared/signal.ts'
import { boundsOf, cornersOf } from '../../../framework/shared/tree/box.ts'
import type { Box, Point } from '../../../framework/shared/tree/node.ts'
import { GRACE_MS } from '../../shared/port-messages.ts'
import { leaveAboutBlank, loadFailure } from '../navigation/navigation.ts'
import { TOP_FRAME, type OwnedTab } from '../tabs/owned-tab.ts'
import { DocumentGone, DocumentPort, unresponsive } from './document-port.ts'
import { hasLostPort, injectDriver, onDocumentMessage, readyPort } from './documents.ts'

/** A frame that is still loading misses the signal, which is then sent again. */
const SIGNAL_MS = 50

/** A document on a query's way, and the part of the query that is for it. */
export class FrameHop {
  constructor(
    readonly port: DocumentPort,
    readonly target: FrameTarget,
    readonly deadline: number,
  ) {}

  call<M extends ContentMethod>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.port.call(method, { ...params, ...this.target }, this.deadline) as Promise<Result<M>>
  }
}

export interface FramePath {
  /** The documents that hold the iframes, from the outermost in. */
  outer: FrameHop[]
  last: FrameHop
}

class NoFrame extends Error {}

const signals = new Map<string, number | undefined>()

onDocumentMessage('frame.signal', (nonce: string, tab, port) => {
  if (!signals.has(nonce)) return
  signals.set(nonce, port.frameId)
  tab.changed.notify()
})

function splitAtFrames(query: Query): Query[] {
  const parts: Query[] = [[]]
  for (const step of query) {
    if (step.by === 'frame') parts.push([])
    else parts.at(-1)!.push(step)
  }
  return parts
}

async function portOf(
  tab: OwnedTab,
  frameId: number,
  target: FrameTarget,
  deadline: number,
  nested: boolean,
): Promise<DocumentPort> {
  // An iframe may have been removed, which only its parent can tell.
  const patience = nested ? Math.min(Date.now() + 4 * SIGNAL_MS, deadline + GRACE_MS) : deadline + GRACE_MS
  let obstacle: RidealongError | undefined
  const port = await tab.until(() => {
    const frame = tab.frames.get(frameId)
    if (!frame && !nested && frameId !== TOP_FRAME)
      throw new RidealongError(
        'FrameDetached',
        `could not ${target.title}: its frame has been removed`,
        'A frameLocator() finds the iframe anew at each step.',
      )
    if (!frame || tab.isPinning) return undefined
    const ready = frame.error ? undefined : readyPort(tab, frame)
    if (ready instanceof DocumentPort) {
      tab.assertAllowed(tab.siteOf(ready))
      return ready
    }
    const remedy = 'Browsers keep extensions out of their own pages, PDFs and the web store.'
    obstacle = frame.error
      ? loadFailure(frame.url, frame.error)
      : ready && new RidealongError('Unsupported', `could not ${target.title} on ${frame.url}`, ready.failure, remedy)
    return undefined
  }, patience)
  if (port) return port
  if (Date.now() < deadline) throw new DocumentGone()
  const frame = tab.frames.get(frameId)
  // A document that hangs keeps its port. One that has lost it, with no other to follow, has lost its process.
  if (!obstacle && frame && hasLostPort(tab, frame) && !tab.navigating.has(frameId)) {
    throw new RidealongError(
      'PageCrashed',
      `could not ${target.title}: the page has crashed`,
      'It may have run out of memory.',
    )
  }
  throw obstacle ?? unresponsive(target)
}

async function childOf(tab: OwnedTab, hop: FrameHop): Promise<number> {
  const nonce = randomToken()
  signals.set(nonce, undefined)
  try {
    for (;;) {
      if (!(await hop.call('frame.signal', { nonce, wait: hop.target.ifNoFrame === undefined }))) throw new NoFrame()
      const child = await tab.until(() => signals.get(nonce), Date.now() + SIGNAL_MS)
      if (child !== undefined) return child
      // A frame that came unmarked has nobody listening yet.
      for (const frame of tab.frames.values())
        if (!frame.error && !tab.ports.has(frame.documentId)) injectDriver(tab, frame.documentId)
      if (Date.now() < hop.deadline + GRACE_MS) continue
      const summary = `could not ${hop.target.title} within ${formatDuration(hop.target.timeout)}`
      throw new RidealongError(
        'ElementNotReady',
        summary,
        'The iframe is there, but it has not loaded a page that can be reached.',
      )
    }
  } finally {
    signals.delete(nonce)
  }
}

function framesFrom(tab: OwnedTab, root: number): number[] {
  return [root, ...[...tab.frames].flatMap(([id, { parent }]) => (parent === root ? framesFrom(tab, id) : []))]
}

/** The one frame in which `target.query` begins to match. At the deadline it is the first, which can say what is missing. */
async function frameWithMatch(tab: OwnedTab, target: FrameTarget, deadline: number): Promise<number> {
  const root = target.frame ?? TOP_FRAME
  const look = { ...target, query: splitAtFrames(target.query)[0]!, timeout: 0 }
  const hasMatch = async (id: number): Promise<boolean> => {
    try {
      const port = await portOf(tab, id, look, Date.now(), id !== root)
      return (await new FrameHop(port, look, Date.now()).call('element.read', { reading: { read: 'count' } })) !== 0
    } catch (error) {
      // An iframe that is loading, gone or out of reach shows nothing to find.
      if (id === root) throw error
      return false
    }
  }
  for (; ; await pause(SIGNAL_MS)) {
    const frames = framesFrom(tab, root)
    const answers = await Promise.all(frames.map(hasMatch))
    const [first, ...more] = frames.filter((_, index) => answers[index])
    if (more.length > 0) {
      const cause = `It matches in ${more.length + 1} frames. Name one: frameLocator('iframe#id').`
      throw new RidealongError('AmbiguousLocator', `could not ${target.title}`, cause)
    }
    if (first === undefined && target.ifNoFrame !== undefined) throw new NoFrame()
    if (first !== undefined || Date.now() >= deadline) return first ?? root
  }
}

async function findRoute(tab: OwnedTab, target: FrameTarget, deadline: number): Promise<FramePath> {
  const [start, ...query] = target.query
  if (start?.by === 'frame' && start.any)
    return findRoute(
      tab,
      { ...target, query, frame: await frameWithMatch(tab, { ...target, query }, deadline) },
      deadline,
    )
  const outer: FrameHop[] = []
  const parts = splitAtFrames(target.query)
  let frameId = target.frame ?? TOP_FRAME
  for (;;) {
    const port = await portOf(tab, frameId, target, deadline, outer.length > 0)
    const hop = new FrameHop(port, { ...target, query: parts[outer.length]! }, deadline)
    // Only a step that names an element: a tree or a picture of the whole page passes through every frame.
    const refusal = target.query.length > 0 && tab.refusals.get(port.documentId)
    if (refusal) throw refusal
    if (outer.length === parts.length - 1) return { outer, last: hop }
    outer.push(hop)
    frameId = await childOf(tab, hop)
  }
}

/** A route that starts in an iframe, with the way to that from the top frame, for what has a place on the screen. */
export async function fromTop(tab: OwnedTab, path: FramePath): Promise<FramePath> {
  const first = path.outer[0] ?? path.last
  const parent = tab.frames.get(first.port.frameId)?.parent ?? -1
  if (parent < 0) return path
  const { target, deadline } = first
  const port = await portOf(tab, parent, target, deadline, true)
  const nonce = first.port.documentId
  await first.call('frame.announce', { nonce })
  const ref = await new FrameHop(port, target, deadline).call('frame.owner', { nonce })
  const hop = new FrameHop(port, { ...target, query: [{ by: 'ref', ref }] }, deadline)
  return fromTop(tab, { ...path, outer: [hop, ...path.outer] })
}

/** Runs `use` on the query's route, and again on a new route if a document goes before anything was changed. */
export async function withFramePath<T>(
  tab: OwnedTab,
  target: FrameTarget,
  use: (path: FramePath) => Promise<T>,
): Promise<T> {
  await leaveAboutBlank(tab)
  const deadline = Date.now() + target.timeout
  for (;;) {
    try {
      return await use(await findRoute(tab, target, deadline))
    } catch (error) {
      if (error instanceof NoFrame) return target.ifNoFrame as T
      if (!(error instanceof DocumentGone)) throw error
      if (Date.now() < deadline + GRACE_MS) continue
      throw new RidealongError(
        'Timeout',
        `could not ${target.title} within ${formatDuration(target.timeout)}`,
        'The page kept navigating.',
      )
    }
  }
}

/** Where a point of the route's last frame is in the top frame; with `reachable`, once no outer frame covers it. */
export async function toTopFrame({ outer }: FramePath, point: Point, reachable: boolean): Promise<Point> {
  for (const hop of outer.toReversed()) point = await hop.call('frame.cross', { point, reachable })
  return point
}

export async function boxInTopFrame(path: FramePath, box: Box): Promise<Box> {
  const [first, , opposite] = cornersOf(box)
  return boundsOf(await Promise.all([first!, opposite!].map((corner) => toTopFrame(path, corner, false))))
}
