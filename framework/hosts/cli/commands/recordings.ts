/** The commands that read recordings. They need no browser. */
import { existsSync, mkdirSync, statSync, watch, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { describeLastLook, lastLook } from '../../../core/secrets/last-look.ts'
import { redactor } from '../../../core/secrets/redactor.ts'
import { chooseMode } from '../../../driver/launch/mode.ts'
import { deliver, type SpecRequest } from '../../../recorder/deliver.ts'
import { readRecording } from '../../../recorder/read-recording.ts'
import { assertWritable } from '../../../recorder/spec-file.ts'
import { specFrom } from '../../../recorder/spec-source.ts'
import { mergeSteps } from '../../../recorder/steps/merge.ts'
import { EVENTS_FILE, findRecording, recordingIds, recordingsFolder } from '../../../recorder/store.ts'
import { timeline, timelineLine } from '../../../recorder/timeline.ts'
import { messageOf, RidealongError } from '../../../shared/errors.ts'
import { report, type LocalRun, type Output } from '../command-line/command.ts'
import { inert } from '../command-line/terminal-text.ts'
import { openSession } from '../live/open-session.ts'
import { projectOptions, projectRoot } from '../live/project.ts'
import { counted, reportDelivery } from './delivery.ts'

type SpecInput = Partial<Pick<SpecRequest, 'out' | 'force' | 'title' | 'offline' | 'replay' | 'verify'>>

/** The shortest gap between two reads of a recording that is growing. */
const TAIL_MS = 100

function rootOf({ cwd }: LocalRun): string {
  return projectRoot(cwd) ?? cwd
}

/** A spec holds no secret, and the redactor would take its `password = process.env…` for one. */
function verbatim(text: string, run: LocalRun): Output {
  if (run.json) return text
  process.stdout.write(`${inert(text.trimEnd())}\n`)
  return ''
}

export async function convert(
  { recording, ...input }: SpecInput & { recording?: string },
  run: LocalRun,
): Promise<Output> {
  const root = rootOf(run)
  const given = recording === undefined ? undefined : resolve(run.cwd, recording)
  const path =
    given !== undefined && (existsSync(given) || /[./\\]/.test(recording!)) ? given : findRecording(root, recording)
  const out = input.out === undefined ? undefined : resolve(run.cwd, input.out)
  if (out !== undefined) assertWritable({ out, force: input.force })
  else if (input.offline || input.replay || (input.verify ?? 'off') !== 'off')
    throw new RidealongError('Usage', '--replay, --offline and --verify need --out')
  const options = await projectOptions(root)
  redactor.configure(options.secrets?.filter((secret) => secret !== undefined) ?? [])
  const { events, warnings } = readRecording(path)

  if (out === undefined) {
    const spec = await specFrom(events, { title: input.title, baseURL: options.baseURL })
    const unsaved = spec.files.map(({ name }) => `${name}, which the spec uploads, is written only with --out.`)
    for (const warning of [...warnings, ...spec.warnings, ...unsaved]) console.error(inert(`Warning: ${warning}`))
    return verbatim(spec.source, run)
  }
  const delivery = await deliver(events, {
    ...input,
    out,
    folder: statSync(path).isDirectory() ? path : basename(path) === EVENTS_FILE ? dirname(path) : undefined,
    project: { root, options, mode: chooseMode(options.browser) },
    launch: (given) => openSession(given, 'launch'),
    onProgress: (text) => run.json || run.emit(text),
  })
  return reportDelivery({ ...delivery, warnings: [...warnings, ...delivery.warnings] }, run.cwd)
}

export async function exportRecording(
  { id, format, ...input }: SpecInput & { id?: string; format?: 'timeline' | 'json' | 'spec' },
  run: LocalRun,
): Promise<Output> {
  const folder = findRecording(rootOf(run), id)
  const named = /\.[cm]?[jt]s$/.test(input.out ?? '') ? 'spec' : input.out?.endsWith('.json') ? 'json' : undefined
  const form = format ?? named ?? (run.json ? 'json' : 'timeline')
  if (form === 'spec') return convert({ ...input, recording: folder }, run)

  // A recording that was cut off, or that an earlier release made, has had no last look.
  const { written, kept } = lastLook({ events: readRecording(folder).events })
  const { events } = written
  const text = form === 'json' ? `[\n${events.map((event) => JSON.stringify(event)).join(',\n')}\n]` : timeline(events)
  if (input.out === undefined)
    return verbatim(text, { ...run, json: run.json && form !== 'json' }) || report(undefined, () => '')
  const out = resolve(run.cwd, input.out)
  if (existsSync(out) && !input.force) {
    throw new RidealongError(
      'FileExists',
      `${out} exists already`,
      'Choose another name, or pass --force to replace it.',
    )
  }
  mkdirSync(dirname(out), { recursive: true })
  writeFileSync(out, `${text}\n`, { mode: 0o600 })
  return [`Wrote ${input.out}.`, ...describeLastLook({ replaced: 0, kept })].join('\n')
}

export function list(_input: object, run: LocalRun): Output {
  const root = rootOf(run)
  const entries = recordingIds(root).map((id) => {
    try {
      const { events } = readRecording(join(recordingsFolder(root), id))
      const title = events.find((event) => event.type === 'start')?.title
      return { id, title, steps: mergeSteps(events).steps.length, ended: events.at(-1)?.type === 'stop' }
    } catch (error) {
      return { id, problem: messageOf(error).split('\n')[0] }
    }
  })
  const line = ({ id, title = '', steps = 0, ended, problem }: (typeof entries)[0]): string =>
    problem
      ? `${id}  ${problem}`
      : `${id}  ${counted(steps, 'step').padEnd(9)}  ${title}${ended ? '' : ' (not ended)'}`.trimEnd()
  return report(entries, (all) => all.map(line).join('\n') || 'This project has no recording.')
}

export async function tail({ id }: { id?: string }, run: LocalRun): Promise<Output> {
  const folder = findRecording(rootOf(run), id)
  let grown = true
  let wake = (): void => undefined
  const watcher = watch(join(folder, EVENTS_FILE), () => {
    grown = true
    wake()
  })
  run.signal.addEventListener('abort', () => wake())
  try {
    for (let shown = 0; !run.signal.aborted;) {
      grown = false
      const { events } = readRecording(folder)
      for (const event of events.slice(shown).filter(({ type }) => run.json || type !== 'texts'))
        verbatim(run.json ? JSON.stringify(event) : timelineLine(event, events[0]!.t), { ...run, json: false })
      shown = events.length
      if (events.at(-1)?.type === 'stop') break
      await new Promise((resolve) => setTimeout(resolve, TAIL_MS))
      if (!grown && !run.signal.aborted) await new Promise<void>((resolve) => (wake = resolve))
    }
    return report(undefined, () => '')
  } finally {
    watcher.close()
  }
}
