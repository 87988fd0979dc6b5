/** A recording is a folder with an `events.jsonl`, whose first line gives the format. */
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  writeFileSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { describeLastLook, lastLook } from '../core/secrets/last-look.ts'
import { RidealongError } from '../shared/errors.ts'
import { RECORDING_FORMAT, type RecordedEvent } from '../shared/protocol/recording.ts'
import { redactEvent } from './redact-event.ts'

export const EVENTS_FILE = 'events.jsonl'

export function recordingsFolder(root: string): string {
  return join(root, '.ridealong', 'recordings')
}

/** The ids of a project's recordings, the oldest first. */
export function recordingIds(root: string): string[] {
  const folder = recordingsFolder(root)
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((id) => existsSync(join(folder, id, EVENTS_FILE)))
        .sort()
    : []
}

/** The folder of the recording that has this id, or one that starts or ends so. By default the latest. */
export function findRecording(root: string, id?: string): string {
  const ids = recordingIds(root)
  const fitting = id === undefined ? ids.slice(-1) : ids.filter((it) => it.startsWith(id) || it.endsWith(id))
  if (fitting.length === 1) return join(recordingsFolder(root), fitting[0]!)
  if (fitting.length > 1) throw new RidealongError('InvalidArgument', `${id} could be any of ${fitting.join(', ')}`)
  throw new RidealongError(
    'InvalidRecording',
    id === undefined ? 'this project has no recording' : `there is no file or recording named ${id}`,
    ids.length > 0
      ? '`ridealong monitor list` shows those that there are.'
      : 'Make one with `ridealong record URL --out FILE`.',
  )
}

/** Writes one recording. Each event is redacted and handed to the system at once, so a crash loses at most that one. */
export class RecordingWriter {
  readonly folder: string
  /** As they were written. */
  readonly events: RecordedEvent[] = []
  /** Once it is closed: what to tell the user of the random strings that are left in it. */
  notes: string[] = []
  #file: number | undefined

  constructor(root: string, about: { title?: string; app?: string } = {}) {
    const parent = recordingsFolder(root)
    mkdirSync(parent, { recursive: true })
    // They hold what a person saw while signed in, whether or not the project ignores `.ridealong`.
    writeFileSync(join(parent, '.gitignore'), '*\n')
    // To the millisecond, since the order of the ids says which recording is the latest.
    const stamp = new Date().toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '-')
    // Unlike mkdir, this makes a folder for its owner alone whatever the umask is.
    this.folder = mkdtempSync(join(parent, `${stamp}-`))
    this.#file = openSync(join(this.folder, EVENTS_FILE), 'ax', 0o600)
    this.append({ type: 'start', format: RECORDING_FORMAT, t: Date.now(), ...about })
  }

  get id(): string {
    return basename(this.folder)
  }

  append(event: RecordedEvent): void {
    if (this.#file === undefined) return
    const safe = redactEvent(event)
    this.events.push(safe)
    writeFileSync(this.#file, `${JSON.stringify(safe)}\n`)
  }

  close(): void {
    if (this.#file === undefined) return
    this.append({ type: 'stop', t: Date.now() })
    closeSync(this.#file)
    this.#file = undefined
    // By now the redactor knows secrets that it did not know when the first events were written.
    const { written, kept } = lastLook({ events: this.events.map(redactEvent) })
    const path = join(this.folder, EVENTS_FILE)
    writeFileSync(`${path}.tmp`, written.events.map((event) => `${JSON.stringify(event)}\n`).join(''), { mode: 0o600 })
    renameSync(`${path}.tmp`, path)
    this.notes = describeLastLook({ replaced: 0, kept })
  }
}
