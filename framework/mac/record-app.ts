/** `ridealong record --app`: what a person does in a native app, as events for the recorder's store. */
import { messageOf } from '../protocol/errors.ts'
import type { Query } from '../protocol/query.ts'
import type { EventBody, RecordedAction, RecordedEvent } from '../protocol/recording.ts'
import { changeBetween } from '../tree/change.ts'
import type { TreeNode } from '../tree/node.ts'
import type { Link } from './link.ts'
import { Mac } from './mac.ts'
import type { RecordedAppStep } from './wire.ts'

/** The name that a secure field goes by, which names the variable that the spec reads. */
function labelOf(query: Query): string {
  const step = query.findLast(({ by }) => by !== 'nth')
  const pattern = step?.by === 'role' ? step.name : step?.by === 'testId' ? step.pattern : undefined
  return pattern && 'text' in pattern ? pattern.text : 'Password'
}

function actionOf(step: Exclude<RecordedAppStep, { kind: 'tooFast' }>): RecordedAction {
  switch (step.kind) {
    case 'click':
    case 'dblclick':
      return { do: step.kind }
    case 'rightClick':
      return { do: 'click', button: 'right' }
    case 'check':
    case 'uncheck':
      return { do: 'check', checked: step.kind === 'check' }
    case 'fill':
    case 'type':
      return { do: step.kind, text: step.text }
    case 'fillSecret':
      return { do: 'fill', text: '', secret: labelOf(step.query) }
    case 'press':
      return { do: 'press', key: step.text }
    case 'selectOption':
      return { do: 'select', options: [step.text] }
    case 'drag':
      return { do: 'drag', target: step.target }
    case 'menu':
      return { do: 'menu', path: step.path }
  }
}

function eventOf(step: RecordedAppStep): EventBody {
  if (step.kind === 'tooFast') {
    return { type: 'note', text: 'A click here came before the app could be read again. Check the step that follows.' }
  }
  const query = 'query' in step ? step.query : undefined
  return { type: 'action', root: 'app', action: actionOf(step), query, element: query && JSON.stringify(query) }
}

/** Without what only a person's pointer brings up, and a replay would not. */
function lasting(node: TreeNode): TreeNode {
  const kept = node.children.filter((child) => typeof child === 'string' || !/^(?:menu|tooltip)/.test(child.role))
  return { ...node, children: kept.map((child) => (typeof child === 'string' ? child : lasting(child))) }
}

export interface AppRecording {
  /** Settles when the app has quit, or the bridge has ended. */
  ended: Promise<void>
  stop(): Promise<void>
}

/** Launches the app, as the spec will, so that both start from the same state. */
export async function recordApp(link: Link, id: string, append: (event: RecordedEvent) => void): Promise<AppRecording> {
  const app = await new Mac(link).launch(id)
  await app.activate()
  const bridge = await link.bridge()
  const how = { title: `record ${id}`, timeout: link.timeout(), pid: app.pid }
  const tree = async (): Promise<TreeNode> => lasting((await bridge.call('tree', { query: [], one: true }, how)).tree!)
  const first = await tree()

  let last: number | undefined
  let isOver = false
  const quit = new Promise<void>((resolve) => {
    bridge.onNotice = (notice) => {
      if (notice.method === 'recorded') append({ ...eventOf(notice.params), t: (last = Date.now()) })
      else if (notice.method === 'recordingEnded') resolve()
    }
  })
  await bridge.call('record.start', {}, how)

  return {
    ended: Promise.race([quit, bridge.ended]).then(() => void (isOver = true)),
    async stop() {
      if (isOver) return
      try {
        await bridge.call('record.stop', {}, how)
        // Steps are reported some time after they happen, so only the end state can safely be put down to them.
        if (last !== undefined) append({ type: 'change', change: changeBetween(first, await tree()), t: last })
      } catch (error) {
        append({ type: 'note', text: `The end state is not checked: ${messageOf(error)}`, t: Date.now() })
      }
    },
  }
}
