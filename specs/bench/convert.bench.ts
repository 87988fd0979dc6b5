/** How long `ridealong convert` takes, start to end, for 30 minutes of recording with 50,000 events. */
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { toLocatorPattern } from '../../framework/shared/text-pattern.ts'
import { changeBetween } from '../../framework/shared/tree/change.ts'
import { cleanUp, ridealong, tempFolder } from '../system/harness/processes.ts'
import { median, rounded, timed } from './figures.ts'

const EVENTS = 50_000
const DURATION_MS = 30 * 60_000
const ROUNDS = 3
const SITE = 'https://shop.example'

const word = (n: number) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]!)
const node = (role: string, name: string, ...children: never[] | string[] | object[]) => ({ role, name, children })
const role = (kind: string, name: string) => ({ by: 'role', role: kind, name: toLocatorPattern(name) })

/** Someone types a note into a row, saves it and sees the outcome, while the page polls. No two rounds are alike. */
function ownRound(n: number) {
  const [row, text] = [role('row', `Customer ${word(n)}`), `Please call ${word(n)} back`]
  const outcome = node('main', '', node('status', '', `Saved note ${n + 1000}`), node('row', '', node('cell', text)))
  return [
    ...Array.from(text, (_, i) => ({
      type: 'action',
      action: { do: 'fill', text: text.slice(0, i + 1) },
      query: [row, role('textbox', 'Note')],
    })),
    { type: 'action', action: { do: 'click' }, query: [row, role('button', 'Save')] },
    {
      type: 'request',
      method: 'POST',
      url: `${SITE}/api/customers/${n}/notes`,
      status: 201,
      took: 20,
      fields: { text },
    },
    { type: 'change', change: changeBetween(undefined, outcome as never) },
    { type: 'request', method: 'GET', url: `${SITE}/api/inbox?since=${n}`, status: 200, took: 20 },
    { type: 'request', method: 'POST', url: `${SITE}/analytics/collect`, status: 204, took: 20 },
  ]
}

function interceptorRound(n: number, s: number) {
  const text = `Please call ${word(n)} back`
  return [
    ...Array.from(text, (_, i) => ({
      event: 'input',
      r: 'textbox',
      n: `Note for ${word(n)}`,
      v: text.slice(0, i + 1),
      tr: true,
    })),
    { event: 'click', r: 'button', n: `Save ${word(n)}`, tr: true },
    { event: 'fetch', m: 'POST', u: `/api/customers/${n}/notes`, st: 201, cause: s + text.length },
    { event: 'mut' },
    { event: 'fetch', m: 'GET', u: `/api/inbox?since=${n}`, st: 200 },
  ]
}

function recording(opening: object[], round: (n: number, s: number) => object[]) {
  const events = [...opening]
  for (let n = 0; events.length < EVENTS; n++) events.push(...round(n, events.length))
  const stamp = (event: object, s: number) => ({
    ...event,
    ...('event' in event && { s }),
    t: Math.round((s * DURATION_MS) / EVENTS),
  })
  return events
    .slice(0, EVENTS)
    .map((event, s) => `${JSON.stringify(stamp(event, s))}\n`)
    .join('')
}

const inputs = {
  Ridealong: recording(
    [
      { type: 'start', format: 1 },
      { type: 'action', action: { do: 'goto', url: SITE } },
    ],
    ownRound,
  ),
  Interceptor: recording([{ event: 'mon_start', url: SITE }], interceptorRound),
}

try {
  const cwd = tempFolder()
  const rows: Record<string, object> = {}
  for (const [format, text] of Object.entries(inputs)) {
    writeFileSync(join(cwd, 'events.jsonl'), text)
    const times = []
    for (let round = 0; round < ROUNDS; round++) {
      times.push(await timed(() => ridealong(['convert', 'events.jsonl', '--out', 'long.spec.ts', '--force'], { cwd })))
    }
    rows[format] = {
      events: EVENTS,
      MB: rounded(statSync(join(cwd, 'events.jsonl')).size / 1e6),
      'lines of spec': readFileSync(join(cwd, 'long.spec.ts'), 'utf8').split('\n').length,
      'median s': rounded(median(times) / 1000),
      'target s': 5,
    }
  }
  console.table(rows)
} finally {
  await cleanUp()
}
