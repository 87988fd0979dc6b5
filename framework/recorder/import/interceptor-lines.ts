/** The lines of the `events.jsonl` of Interceptor's monitor. */
import * as z from 'zod/mini'
import { toDotPath } from 'zod/v4/core'
import { RidealongError } from '../../shared/errors.ts'
import type { Line } from './json-lines.ts'

const maybe = z.nullish
const text = maybe(z.string())
const number = maybe(z.union([z.number(), z.pipe(z.string().check(z.regex(/^\d+$/)), z.transform(Number))]))
const lineSchema = z.object({
  event: z.string(),
  s: number,
  url: text,
  r: maybe(
    z.pipe(
      z.string(),
      z.transform((role: string) =>
        role
          .normalize('NFKC')
          .toLowerCase()
          .replace(/[^a-z-]/g, ''),
      ),
    ),
  ),
  n: text,
  v: maybe(z.union([z.string(), z.number(), z.boolean()])),
  kc: text,
  tr: maybe(
    z.union([
      z.boolean(),
      z.pipe(
        z.literal([0, 1]),
        z.transform((bit: 0 | 1) => bit === 1),
      ),
    ]),
  ),
  m: text,
  u: text,
  st: number,
  cause: number,
  /** These are not always there: the instruction, the element's tag and ref, the kind of a navigation. */
  ins: text,
  tg: text,
  ref: text,
  typ: text,
  /** Chrome's transition type and qualifiers, for a navigation. */
  tt: text,
  tq: maybe(z.array(z.string())),
  tid: number,
  openerTid: number,
  fid: number,
  x: maybe(z.number()),
  y: maybe(z.number()),
})
export type Entry = z.infer<typeof lineSchema> & { line: number }

export function parseEntries(lines: Line[], file: string): Entry[] {
  return lines.map(({ number: line, value }) => {
    const { data, error } = lineSchema.safeParse(value)
    if (data) return { ...data, line }
    const field = toDotPath(error.issues[0]?.path ?? [])
    throw new RidealongError(
      'InvalidRecording',
      `line ${line} of ${file} has no valid \`${field}\``,
      'Mend or remove that line.',
    )
  })
}
