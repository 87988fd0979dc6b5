/** An archive on disk: `__traffic__/SPEC/TEST.json`, with its documents and assets in `__traffic__/assets/`. */
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import * as z from 'zod/mini'
import { readUserFile } from '../../../core/files/user-files.ts'
import { writeWhole } from '../../../core/files/write-whole.ts'
import { hasCode, messageOf, RidealongError } from '../../../shared/errors.ts'
import { isTooDeep } from '../../../shared/json.ts'
import { newCookieSchema, originStorageSchema } from '../../../shared/protocol/commands/profile.ts'
import { describeIssue, jsonIn } from '../har/read.ts'
import { numbered, type TrafficArchive } from './archive.ts'
import { assetsFolderOf, pruneAssets, TRAFFIC_FOLDER, writeAssets } from './assets.ts'
import { moveOrigin, SITE } from './move-origin.ts'
import { isSameTraffic } from './same-traffic.ts'
import { fromStored, storedRequestSchema, toStored } from './stored-request.ts'

export const ARCHIVE_VERSION = 1

const initialState = {
  timezoneId: z.optional(z.string()),
  locale: z.optional(z.string()),
  storage: z.optional(z.object({ cookies: z.array(newCookieSchema), origins: z.array(originStorageSchema) })),
}

const fileSchema = z.object({
  ridealongTraffic: z.literal(ARCHIVE_VERSION),
  origin: z.optional(z.string().check(z.refine((origin) => /^https?:/.test(origin) && URL.canParse(origin)))),
  time: z.string().check(z.refine((time) => !Number.isNaN(Date.parse(time)))),
  ...initialState,
  otherContexts: z.optional(
    z.array(z.object({ test: z.optional(z.string()), context: z.optional(z.int()), ...initialState })),
  ),
  tests: z.optional(z.array(z.string())),
  requests: z.array(storedRequestSchema),
})

/** `titles` are those of the test's suites and its own. The hash tells apart what a file name cannot. */
export function archivePathOf(specFile: string, titles: string[]): string {
  const words = titles
    .join(' ')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .match(/[a-z\d]+/g) ?? ['test']
  const hash = createHash('sha256').update(JSON.stringify(titles)).digest('hex').slice(0, 6)
  const name = `${words.join('-').slice(0, 60).replace(/-$/, '')}.${hash}.json`
  return join(dirname(specFile), TRAFFIC_FOLDER, basename(specFile), name)
}

type Refuse = (fault: string, remedy?: string) => Error

/** `refuse` words the error. It is given a remedy only where recording again is not the one. */
export function readArchive(
  path: string,
  refuse: Refuse = (fault, remedy) =>
    new RidealongError('InvalidArchive', `cannot replay ${path}: ${fault}`, remedy ?? 'Record it again.'),
): TrafficArchive {
  const read = (file: string, what: string): Buffer => {
    if (!existsSync(file)) throw refuse(`${what} does not exist`)
    try {
      return readUserFile(file)
    } catch (error) {
      throw refuse(`${what} cannot be read: ${messageOf(error)}`)
    }
  }
  const json = jsonIn(read(path, 'the file'), refuse)
  const version = z.object({ ridealongTraffic: z.number() }).safeParse(json).data?.ridealongTraffic ?? 0
  if (version > ARCHIVE_VERSION)
    throw refuse(`it has version ${version}, and this release reads version ${ARCHIVE_VERSION}`, 'Update Ridealong.')
  if (isTooDeep(json)) throw refuse('it is nested too deep')
  const { data, error } = fileSchema.safeParse(json, { reportInput: true })
  if (!data) throw refuse(describeIssue(error.issues[0]))

  const { ridealongTraffic: _version, origin, time, requests, ...states } = data
  const readAsset = (name: string): Buffer => read(join(assetsFolderOf(path), name), `its asset assets/${name}`)
  const entries = numbered(fromStored(requests, readAsset))
  const archive = { origin: origin && SITE, time: Date.parse(time), ...states, entries }
  return moveOrigin(archive, origin && new URL(origin).origin)
}

/** Whether the file is whole, and differs from `archive` only in times, and in ids that `source` does not name. */
export function holdsAlready(path: string, archive: TrafficArchive, source: string): boolean {
  try {
    return isSameTraffic(moveOrigin(readArchive(path), SITE), moveOrigin(archive, SITE), source)
  } catch (error) {
    if (hasCode(error, 'InvalidArchive')) return false
    throw error
  }
}

/** A file that would change only in its time and origin is left as it is. With `keepTimes`, each request has its own. */
export async function writeArchive(path: string, archive: TrafficArchive, { keepTimes = false } = {}): Promise<void> {
  const { timezoneId, locale, storage, otherContexts, tests, entries } = moveOrigin(archive, SITE)
  const { requests, assets } = toStored(entries, keepTimes)
  const head = { ridealongTraffic: ARCHIVE_VERSION, origin: archive.origin, time: new Date(archive.time).toISOString() }
  const text = `${JSON.stringify({ ...head, tests, timezoneId, locale, storage, otherContexts, requests }, null, 2)}\n`
  const lasting = (it: string): string => it.replace(/^ {2}"(?:origin|time)": .*$|\r/gm, '')
  try {
    const before = existsSync(path) ? readUserFile(path).toString() : ''
    await writeAssets(path, assets)
    if (lasting(before) !== lasting(text)) await writeWhole(path, text, 0o600)
    // Another test may have pruned one, before this file named it.
    await writeAssets(path, assets)
    await pruneAssets(path, before)
  } catch (error) {
    throw new RidealongError('InvalidArgument', `cannot write ${path}`, messageOf(error))
  }
}
