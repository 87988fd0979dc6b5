import { isSecretName, secretAskedIn } from '../core/secrets/names.ts'
import { redactor } from '../core/secrets/redactor.ts'
import { labelledInTree } from '../shared/labelled-secrets.ts'
import type { RecordedAction, RecordedEvent } from '../shared/protocol/recording.ts'
import type { Query } from '../shared/query.ts'
import type { EventOf } from './steps/step.ts'

/** The format's own words, and bytes that only look like a token. */
const VERBATIM = new Set(['type', 'do', 'that', 'by', 'role', 'how', 'unique', 'root', 'kind', 'method', 'base64'])

/** What the last step of a query calls its element. */
export function labelIn(query: Query | undefined): string | undefined {
  const step = query?.findLast((part) => !['nth', 'filter', 'or'].includes(part.by))
  if (step?.by === 'selector')
    return /\[(?:name|type)="?([\w-]+)|#([\w-]+)$/.exec(step.selector)?.slice(1).find(Boolean)
  const pattern = step?.by === 'role' ? step.name : step && 'pattern' in step ? step.pattern : undefined
  return pattern && 'text' in pattern ? pattern.text : undefined
}

/** The label under which typed text is a secret: the page says so, the label sounds like it, or the text looks like one. */
export function secretLabel(action: RecordedAction, query: Query | undefined): string | undefined {
  if ((action.do !== 'fill' && action.do !== 'type') || (action.secret === undefined && action.text === ''))
    return undefined
  const label = labelIn(query) ?? ''
  // A `type` may be a single key, which the label alone does not make a secret of its own.
  const isSecret =
    action.secret !== undefined ||
    (action.do === 'fill' && isSecretName(label)) ||
    redactor.text(action.text) !== action.text
  return isSecret ? action.secret || label || 'secret' : undefined
}

/** The label under which the answer to a prompt is a secret: the words that ask for one, wherever they stand. */
export function promptLabel({ message, text, secret }: EventOf<'dialog'>): string | undefined {
  if (secret !== undefined || !text) return secret
  return secretAskedIn(message) ?? (redactor.text(text) === text ? undefined : 'Answer')
}

/** Goes by value alone. The redactor's `data` would also take the format's `key` and `secret` for secrets' names. */
function redactTexts(value: unknown, key = ''): unknown {
  if (typeof value === 'string')
    return VERBATIM.has(key) || (key === 'key' && value.length < 40) ? value : redactor.text(value)
  if (Array.isArray(value)) return value.map((item) => redactTexts(item))
  if (typeof value !== 'object' || value === null) return value
  if (key === 'tree') for (const secret of labelledInTree(value)) redactor.learn(secret)
  if (key === 'fields') return redactor.data(value)
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, redactTexts(item, name)]))
}

export function redactEvent(event: RecordedEvent): RecordedEvent {
  if (event.type === 'dialog') {
    const secret = promptLabel(event)
    if (secret !== undefined) return { ...event, message: redactor.text(event.message), text: '', secret }
  }
  if (event.type !== 'action' || (event.action.do !== 'fill' && event.action.do !== 'type'))
    return redactTexts(event) as RecordedEvent
  const secret = secretLabel(event.action, event.query)
  if (secret === undefined) return redactTexts(event) as RecordedEvent
  const scope = redactTexts(event.query?.slice(0, -1)) as Query | undefined
  // A label such as "Password" stays, even if that is also what was typed.
  return {
    ...event,
    query: scope?.concat(event.query!.slice(-1)),
    action: { ...event.action, text: '', secret },
  }
}
