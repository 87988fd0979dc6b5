/** Makes the copy answer one step wrongly. */
import type { Recorded } from '../../features/traffic/har/archive.ts'
import { alone } from './candidates.ts'
import type { StepTrial } from './trial.ts'

export interface Tampering {
  kind: 'changed' | 'failed'
  alter(entry: Recorded): Recorded
}

/** Of the same length, since a binary frame may hold the offsets of its parts. */
function otherThan(text: string): string {
  return text.replace(/[a-z\d](?=[^a-z\d]*$)/i, (last) =>
    /\d/.test(last) ? String((Number(last) + 9) % 10) : last === 'x' ? 'y' : 'x',
  )
}

/** Changes the step's results where they are in its answers. If none is, fails its request. */
export function tamperingOf(
  trial: StepTrial,
  texts: string[],
  [from, until]: [number, number],
  entries: Recorded[],
): Tampering | undefined {
  const { step } = trial
  const isDuring = (at: number | undefined): boolean => at !== undefined && at >= from - 5 && at < until
  // As bytes, so that what is no text stays as it is.
  const patterns = texts.map(
    (text) =>
      new RegExp(alone(Buffer.from(text).toString('latin1')).source.replaceAll(' ', String.raw`(?:\s|\\n)+`), 'gu'),
  )
  const change = (data: Buffer): Buffer =>
    Buffer.from(
      patterns.reduce((all, pattern) => all.replace(pattern, otherThan), data.toString('latin1')),
      'latin1',
    )
  const isAnswer = (entry: Recorded): boolean =>
    isDuring(entry.at) &&
    !entry.headers.some(([name, value]) => /^content-type$/i.test(name) && /script|css|image|font/.test(value))
  const changed = (entry: Recorded): Recorded => ({
    ...entry,
    response: isAnswer(entry) ? change(entry.response) : entry.response,
    items: entry.items?.map((item) => {
      if (item.sent || !isDuring(item.at)) return item
      return {
        ...item,
        data: typeof item.data === 'string' ? change(Buffer.from(item.data)).toString() : change(item.data),
      }
    }),
  })
  const differs = (entry: Recorded): boolean => {
    const { response, items = [] } = changed(entry)
    return (
      !response.equals(entry.response) ||
      items.some(({ data }, i) => !Buffer.from(data).equals(Buffer.from(entry.items![i]!.data)))
    )
  }
  if (entries.some(differs)) return { kind: 'changed', alter: changed }

  const call = step.findings?.requests[0]?.call
  if (!call) return undefined
  const isIt = ({ at, method, url }: Recorded): boolean =>
    isDuring(at) && method === call.method && url.pathname === call.parsed.pathname
  return {
    kind: 'failed',
    alter: (entry) => (isIt(entry) ? { ...entry, status: 500, response: Buffer.alloc(0) } : entry),
  }
}
