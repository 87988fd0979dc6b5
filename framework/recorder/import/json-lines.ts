import { encodingOf } from '../../core/files/user-files.ts'
import { RidealongError } from '../../shared/errors.ts'
import { tryJson } from '../../shared/json.ts'

export interface Line {
  /** From 1. */
  number: number
  value: Record<string, unknown>
}

export interface Lines {
  lines: Line[]
  /** The number of the last line, if it breaks off. */
  cut?: number
}

export function decodeText(bytes: Uint8Array, file: string): string {
  const encoding = encodingOf(bytes)
  if (encoding !== 'utf-8') return new TextDecoder(encoding).decode(bytes)
  try {
    // As a stream, so that a character cut in half at the end is no fault.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true })
  } catch {
    throw new RidealongError('InvalidRecording', `${file} is not UTF-8 text`, 'If it is a recording, save it as UTF-8.')
  }
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  const value = tryJson(text)
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined
}

/** One object a line. Only the last may be cut, which is what a crash leaves. */
export function parseLines(text: string, file: string): Lines {
  const sources = text.split(/\r\n?|\n/).map((source) => source.replaceAll('\0', '').trim())
  const last = sources.findLastIndex((source) => source !== '')
  const lines: Line[] = []
  for (const [index, source] of sources.entries()) {
    if (source === '') continue
    const value = parseObject(source)
    if (value && !Array.isArray(value)) lines.push({ number: index + 1, value })
    else if (index === last && lines.length > 0 && source.startsWith('{')) return { lines, cut: index + 1 }
    else {
      const remedy =
        lines.length > 0
          ? 'Mend or remove that line.'
          : "It reads Ridealong's recordings, whole JSON files of Chrome's DevTools Recorder, and Interceptor's events.jsonl."
      throw new RidealongError('InvalidRecording', `line ${index + 1} of ${file} is not a JSON object`, remedy)
    }
  }
  return { lines }
}
