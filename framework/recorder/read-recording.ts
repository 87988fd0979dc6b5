import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readUserFile } from '../core/files/user-files.ts'
import { redactor } from '../core/secrets/redactor.ts'
import { faultIn } from '../features/traffic/har/json-fault.ts'
import { messageOf, RidealongError } from '../shared/errors.ts'
import type { RecordedEvent } from '../shared/protocol/recording.ts'
import { fromDevtools } from './import/devtools.ts'
import { fromInterceptor } from './import/interceptor.ts'
import { decodeText, parseLines, parseObject, type Line } from './import/json-lines.ts'
import { fromOwnFormat } from './import/own-format.ts'
import { redactEvent, secretLabel } from './redact-event.ts'
import { EVENTS_FILE } from './store.ts'

export interface Recording {
  events: RecordedEvent[]
  warnings: string[]
}

/** How a file starts that is one JSON value, and not one a line. */
const ONE_DOCUMENT = /^\s*(?:\[|\{(?:[ \t]*[\r\n]|[^\n]*"steps"\s*:\s*\[))/

function readText(path: string): { file: string; text: string } {
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, EVENTS_FILE) : path
  let bytes: Buffer
  try {
    bytes = readUserFile(file)
  } catch (error) {
    throw new RidealongError(
      'InvalidRecording',
      `cannot read ${file}`,
      existsSync(file) ? messageOf(error) : 'It does not exist.',
    )
  }
  return { file, text: decodeText(bytes, file) }
}

/** Other recorders write down passwords. What is typed last is the whole of one, and may also be in a URL. */
function withoutSecrets(events: RecordedEvent[]): RecordedEvent[] {
  const typed = new Map<string, string>()
  for (const event of events) {
    if (event.type !== 'action' || event.action.do !== 'fill') continue
    const label = secretLabel(event.action, event.query)
    if (label !== undefined) typed.set(label, event.action.text)
  }
  for (const secret of typed.values()) if (secret) redactor.learn(secret)
  return events.map(redactEvent)
}

function fromLines(lines: Line[], file: string): RecordedEvent[] {
  const [first] = lines
  if (!first) throw new RidealongError('InvalidRecording', `${file} is empty`)
  if ('event' in first.value) return withoutSecrets(fromInterceptor(lines, file))
  if ('format' in first.value) return fromOwnFormat(lines, file)
  throw new RidealongError(
    'InvalidRecording',
    `${file} is not a recording`,
    "Ridealong's starts with a line that has `format`, that of Chrome's DevTools Recorder has `steps`, and each line of Interceptor's has `event`.",
  )
}

/** Reads a recording's folder or a file in any of the formats that are known, which it tells by their content. */
export function readRecording(path: string): Recording {
  const { file, text } = readText(path)
  const whole = parseObject(text)
  if (Array.isArray(whole?.steps)) {
    return { events: withoutSecrets(fromDevtools({ ...whole, steps: whole.steps }, file)), warnings: [] }
  }
  if (whole) {
    // `monitor export --format json` gives one list.
    const values = (Array.isArray(whole) ? whole : [whole]) as unknown[]
    return {
      events: fromLines(
        values.map((value, i) => ({ number: i + 1, value: { ...(value as object) } })),
        file,
      ),
      warnings: [],
    }
  }
  if (ONE_DOCUMENT.test(text)) {
    throw new RidealongError(
      'InvalidRecording',
      `cannot read ${file}: ${faultIn(text)}`,
      'Mend it there, or export it again.',
    )
  }
  const { lines, cut } = parseLines(text, file)
  const warnings = cut === undefined ? [] : [`Line ${cut}, the last, breaks off, and is left out.`]
  return { events: fromLines(lines, file), warnings }
}
