import { toDotPath } from 'zod/v4/core'
import { RidealongError } from '../../shared/errors.ts'
import { isTooDeep, MAX_NESTING } from '../../shared/json.ts'
import { RECORDING_FORMAT, type RecordedEvent } from '../../shared/protocol/recording.ts'
import { eventSchema } from './event-schema.ts'
import type { Line } from './json-lines.ts'

function whatIsUnknown({ type, action }: Line['value'], path: PropertyKey[]): string | undefined {
  if (path.length === 1 && path[0] === 'type') return `event ${JSON.stringify(type)}`
  const isKind = path.length === 2 && path[0] === 'action' && path[1] === 'do'
  return isKind ? `step ${JSON.stringify((action as { do?: unknown }).do)}` : undefined
}

export function fromOwnFormat(lines: Line[], file: string): RecordedEvent[] {
  const { format } = lines[0]!.value
  if (typeof format === 'number' && format > RECORDING_FORMAT) {
    throw new RidealongError(
      'VersionMismatch',
      `${file} has recording format ${format}, and this version of Ridealong reads format ${RECORDING_FORMAT}`,
      'Update the ridealong package in this project.',
    )
  }
  let t = 0
  return lines.map(({ number, value }): RecordedEvent => {
    const refuse = (fault: string): RidealongError =>
      new RidealongError('InvalidRecording', `line ${number} of ${file} ${fault}`, 'Mend or remove that line.')
    if (isTooDeep(value)) throw refuse(`is nested more than ${MAX_NESTING} deep`)
    const { data, error } = eventSchema.safeParse(value)
    if (data) {
      t = data.t
      return data
    }
    const path = error.issues[0]?.path ?? []
    const unknown = whatIsUnknown(value, path)
    if (unknown) return { type: 'note', t, text: `Line ${number} has the unknown ${unknown}, which is left out.` }
    throw refuse(`has no valid \`${toDotPath(path)}\``)
  })
}
