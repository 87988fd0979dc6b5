import type { RecordedAction, RecordedEvent } from '../shared/protocol/recording.ts'
/** A recording as lines for a person to read. */
import { describeQuery } from '../shared/query.ts'
import { quote } from '../shared/text-pattern.ts'
import type { ChangedNode } from '../shared/tree/change.ts'

const MAX_SHOWN = 3

function detailOf(action: RecordedAction): string {
  if (action.do === 'fill' && action.secret !== undefined) return '(a secret)'
  if (action.do === 'assert') return action.that
  if (action.do === 'check') return action.checked ? 'on' : 'off'
  if ('text' in action) return quote(action.text)
  if ('url' in action) return action.url
  if ('key' in action) return action.key
  if ('options' in action) return action.options.map(quote).join(', ')
  if ('files' in action) return action.files.map(({ name }) => name).join(', ')
  if ('path' in action) return action.path.join(' > ')
  return 'target' in action ? `to ${describeQuery(action.target)}` : ''
}

function newsIn(node: ChangedNode): string[] {
  return node.children.flatMap((child) => {
    if (child.how === 'context') return []
    if (!('role' in child)) return [quote(child.text)]
    return child.children.length > 0 ? newsIn(child) : [`${child.role} ${quote(child.name)}`]
  })
}

/** Effects are indented under their action. */
function describeEvent(event: RecordedEvent): string {
  switch (event.type) {
    case 'start':
      return `start ${event.title ?? ''}`.trim()
    case 'action':
      return [event.action.do, describeQuery(event.query ?? []), detailOf(event.action)].filter(Boolean).join(' ')
    case 'request':
      return `  ${event.method} ${event.url} ${event.status ?? 'failed'}`
    case 'navigation':
      return `  at ${event.url}`
    case 'change': {
      const { tree, gone = [] } = event.change
      const all = [
        ...(tree ? newsIn(tree) : []).map((it) => `+ ${it}`),
        ...gone.map((query) => `- ${describeQuery(query)}`),
      ]
      const more = all.length > MAX_SHOWN ? [`and ${all.length - MAX_SHOWN} more`] : []
      return `  ${[...all.slice(0, MAX_SHOWN), ...more].join(', ') || 'the page is as it was'}`
    }
    case 'dialog':
      return `  ${event.kind} ${quote(event.message)} ${event.accepted ? 'accepted' : 'dismissed'}`
    case 'download':
      return `  download ${event.name}`
    case 'popup':
      return '  a popup opens'
    case 'closed':
      return '  the tab closes'
    case 'note':
      return `note: ${event.text}`
    default:
      return event.type
  }
}

export function timelineLine(event: RecordedEvent, start: number): string {
  const seconds = Math.max(event.t - start, 0) / 1000
  const clock = `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(1).padStart(4, '0')}`
  return `${clock.padStart(7)}  ${describeEvent(event)}`
}

/** In the order of time. Of the keystrokes in one field, and of the changes that one step made, it has the last. */
export function timeline(events: RecordedEvent[]): string {
  const shown: (RecordedEvent | undefined)[] = []
  let [action, change] = [-1, -1]
  for (const event of events.toSorted((a, b) => Number(b.type === 'start') - Number(a.type === 'start') || a.t - b.t)) {
    if (event.type === 'texts') continue
    const last = shown[action]
    const isTyping = (it: RecordedEvent | undefined): boolean => it?.type === 'action' && it.action.do === 'fill'
    if (event.type === 'action') {
      const goesOn =
        isTyping(event) && isTyping(last) && event.element && last?.type === 'action' && last.element === event.element
      if (goesOn) shown[action] = undefined
      else change = -1
      action = shown.length
    } else if (event.type === 'change') {
      if (change >= 0) shown[change] = undefined
      change = shown.length
    }
    shown.push(event)
  }
  return shown.flatMap((event) => (event ? timelineLine(event, shown[0]!.t) : [])).join('\n')
}
