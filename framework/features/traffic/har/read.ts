import { basename, dirname, extname, join } from 'node:path'
import { unzipSync } from 'fflate'
import * as z from 'zod/mini'
import { toDotPath } from 'zod/v4/core'
import { checkFileSize, encodingOf, readUserFile } from '../../../core/files/user-files.ts'
import { messageOf, RidealongError } from '../../../shared/errors.ts'
import { faultIn } from './json-fault.ts'

/** The version of the fields that we add to a HAR, all of which start with an underscore. */
export const HAR_EXTENSIONS_VERSION = 1

const optional = <T extends z.ZodMiniType>(schema: T): z.ZodMiniOptional<z.ZodMiniNullable<T>> =>
  z.optional(z.nullable(schema))
const text = optional(z.string())
const pairs = optional(z.array(z.object({ name: z.string(), value: text })))
/** chrome-har writes each field of a JSON body as a parameter, whatever its type. */
const params = optional(z.array(z.object({ name: z.string(), value: z.optional(z.unknown()), fileName: text })))
/** Playwright keeps a body in a file of its own, which `_file` or `_sha1` names. */
const stored = { mimeType: text, text, encoding: text, _file: text, _sha1: text }

/** Only what replay needs, and no more strictly than browsers write it. */
const entrySchema = z.object({
  startedDateTime: text,
  request: z.object({
    method: z.string(),
    url: z.string(),
    postData: optional(z.object({ ...stored, params })),
  }),
  response: z.object({
    status: z.int().check(z.lte(999)),
    statusText: text,
    headers: pairs,
    redirectURL: text,
    content: optional(z.object({ ...stored, size: optional(z.number()), comment: text, _gap: text })),
    _error: text,
  }),
  timings: z.catch(optional(z.object({ wait: z.number() })), undefined),
  _resourceType: text,
  _test: z.catch(text, undefined),
  _context: z.catch(optional(z.int()), undefined),
  _left: optional(z.boolean()),
  _open: optional(z.boolean()),
  _timed: optional(z.boolean()),
  _webSocketMessages: optional(
    z.array(
      z.object({
        type: z.string(),
        time: z.number(),
        opcode: optional(z.number()),
        data: z.string(),
        _timed: optional(z.boolean()),
      }),
    ),
  ),
  _eventSourceMessages: optional(
    z.array(z.object({ time: z.number(), eventName: text, eventId: text, data: z.string() })),
  ),
})
const harSchema = z.object({
  log: z.object({ version: text, _ridealong: optional(z.number()), entries: z.array(entrySchema) }),
})

export type HarEntry = z.infer<typeof entrySchema>
export type StoredBody = z.infer<z.ZodMiniObject<typeof stored>>

export interface HarFile {
  entries: HarEntry[]
  /** `place` says where it is, for an error. */
  bytesOf(body: StoredBody | null | undefined, place: string): Buffer | undefined
  refuse(fault: string): RidealongError
}

/** Reads a HAR, or a zip of one as Playwright writes it. */
export function readHar(path: string): HarFile {
  const refuse = (
    fault: string,
    remedy = 'Export it again from the browser, or save one with net.saveHar().',
  ): RidealongError => new RidealongError('InvalidHar', `cannot replay ${path}: ${fault}`, remedy)
  const attempt = <T>(read: () => T, what: string): T => {
    try {
      return read()
    } catch (error) {
      throw refuse(
        (error as NodeJS.ErrnoException).code === 'ENOENT'
          ? `${what} does not exist`
          : `${what} cannot be read: ${messageOf(error)}`,
      )
    }
  }

  const file = attempt(() => readUserFile(path), 'the file')
  const zip = file.toString('latin1', 0, 2) === 'PK' ? attempt(() => unzip(file), 'the zip') : undefined
  const main = zip ? [...zip].find(([name]) => extname(name) === '.har')?.[1] : file
  if (!main) throw refuse('the zip holds no .har file')
  return checkHar(jsonIn(main, refuse), refuse, (name, place) => {
    const bytes = zip
      ? zip.get(name)
      : attempt(() => readUserFile(join(dirname(path), name)), `${name}, which ${place} names,`)
    if (!bytes) throw refuse(`the zip lacks ${name}, which ${place} names`)
    return Buffer.from(bytes)
  })
}

export function jsonIn(file: Uint8Array, refuse: (fault: string) => Error): unknown {
  const source = new TextDecoder(encodingOf(file)).decode(file)
  if (source.trim() === '') throw refuse('the file is empty')
  try {
    return JSON.parse(source)
  } catch {
    throw refuse(faultIn(source))
  }
}

/** `readBeside` gives a body that is kept in a file of its own. */
export function checkHar(
  json: unknown,
  refuse: (fault: string, remedy?: string) => RidealongError,
  readBeside?: (name: string, place: string) => Buffer,
): HarFile {
  const ours = z.object({ log: z.object({ _ridealong: z.number() }) }).safeParse(json).data?.log._ridealong ?? 0
  if (ours > HAR_EXTENSIONS_VERSION)
    throw refuse(
      `it has version ${ours} of Ridealong's fields, and this release reads version ${HAR_EXTENSIONS_VERSION}`,
      'Update Ridealong.',
    )
  const { data, error } = harSchema.safeParse(json, { reportInput: true })
  if (!data) throw refuse(describeIssue(error.issues[0]))
  if (Number.parseInt(data.log.version ?? '') > 1)
    throw refuse(`it is HAR ${data.log.version}, and this release reads HAR 1.x`)

  function bytesOf(body: StoredBody | null | undefined, place: string): Buffer | undefined {
    const name = body?._file ?? body?._sha1
    if (name) {
      // An archive may come from anyone, and must not have a page read this machine's files.
      if (basename(name) !== name || name.includes('\\'))
        throw refuse(`${place} names a file outside the archive's folder`)
      return readBeside?.(name, place)
    }
    if (typeof body?.text !== 'string') return undefined
    if (body.encoding?.toLowerCase() !== 'base64') return Buffer.from(body.text)
    if (/[^\w\s+/=-]/.test(body.text)) throw refuse(`${place}.text is marked as base64, and is not`)
    return Buffer.from(body.text, 'base64')
  }
  return { entries: data.log.entries, bytesOf, refuse }
}

/** The sizes that the zip declares are added up before anything is unpacked, and no file is unpacked past its own. */
function unzip(file: Uint8Array): Map<string, Uint8Array> {
  let total = 0
  unzipSync(file, {
    filter({ size, originalSize }) {
      checkFileSize((total += Math.max(size, originalSize)))
      return false
    },
  })
  return new Map(Object.entries(unzipSync(file)))
}

export function describeIssue(issue: z.core.$ZodIssue | undefined): string {
  const place = toDotPath(issue?.path ?? []) || 'the top level'
  if (issue?.code !== 'invalid_type')
    return `${place} ${issue?.code.startsWith('too_') ? 'is out of range' : 'is not valid'}`
  const kind = Array.isArray(issue.input) ? 'an array' : issue.input === null ? 'null' : `of type ${typeof issue.input}`
  return issue.input === undefined
    ? `${place} is missing`
    : `${place} is ${kind}, and has to be of type ${issue.expected}`
}
