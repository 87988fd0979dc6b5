import { resolveUrl } from '../../../driver/tab/urls.ts'
import { borrowPage } from '../../../fixtures/page/borrow.ts'
import { STATE } from '../../../fixtures/page/context.ts'
import { beginRecording, type Plan, type RecordingSession } from '../../../recorder/recording-session.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
/** The commands that run a recording in the live session. */
import type { LiveSession } from '../live/session.ts'
import { counted, renderNotes } from './delivery.ts'
import { assertCanRecord, HOW_TO_LEND } from './record.ts'
import { listTabs } from './tabs.ts'

class Recorder {
  recordingSession: RecordingSession | undefined
  /** Whether the last recording has yet to be stopped, on the page or by a command. */
  running = false

  constructor(private readonly session: LiveSession) {
    session.testSession.scope.defer(() => this.stop())
  }

  async start(plan: Plan): Promise<RecordingSession> {
    const recordingSession = (this.recordingSession = await beginRecording((await this.session.context())[STATE], plan))
    this.running = true
    this.session.holds.add(this)
    void Promise.allSettled([
      recordingSession.monitor
        .finished()
        .then(() => (this.recordingSession === recordingSession ? this.stop() : undefined)),
    ])
    return recordingSession
  }

  async stop(): Promise<void> {
    this.running = false
    await this.recordingSession?.stop()
    if (!this.running) this.session.holds.delete(this)
  }
}

function describe({ recordingSession, running }: Recorder): Output {
  if (!recordingSession) return report({ recording: false }, () => 'Nothing is being recorded.')
  const { recording, paused } = recordingSession.monitor
  const { id, folder, events } = recording
  const notes = { copy: recordingSession.copy?.notes, recording: recording.notes }
  return report({ recording: running, paused: running && paused, id, folder, events: events.length, notes }, (data) => {
    if (data.recording) return `${data.paused ? 'Paused' : 'Recording'} ${id}: ${counted(data.events, 'event')} so far.`
    return [
      `Stopped ${id}: ${counted(data.events, 'event')}.`,
      ...renderNotes(data.notes),
      'Make a spec of it with `ridealong monitor export --out FILE.spec.ts`.',
    ].join('\n')
  })
}

export async function start(
  input: { instruction?: string[]; url?: string; lend?: boolean; offline?: boolean },
  run: LiveRun,
): Promise<Output> {
  const { session } = run
  const { url, lend } = input
  const recorder = session.part(Recorder)
  if (recorder.running) {
    throw new RidealongError(
      'Usage',
      `${recorder.recordingSession!.monitor.recording.id} is being recorded`,
      'End it with `ridealong monitor stop`.',
    )
  }
  if (url !== undefined && lend) throw new RidealongError('Usage', 'monitor start takes --url or --lend, and not both')
  assertCanRecord(session.testSession.mode, lend)
  await recorder.stop()
  if (lend) run.emit(HOW_TO_LEND)
  const whole = url && resolveUrl(url, URL.canParse(url) ? undefined : await session.baseURL())
  const { page } = await recorder.start({
    root: session.root,
    title: input.instruction?.join(' ') || undefined,
    copy: input.offline === true,
    start: whole
      ? { url: whole }
      : lend
        ? { lendTo: 'ridealong monitor', signal: run.signal }
        : { page: session.current },
  })
  if (page) session.switchTo(page)
  return describe(recorder)
}

export async function stop(_input: object, { session }: LiveRun): Promise<Output> {
  await session.part(Recorder).stop()
  return describe(session.part(Recorder))
}

async function setPaused(paused: boolean, { session }: LiveRun): Promise<Output> {
  const recorder = session.part(Recorder)
  if (!recorder.running)
    throw new RidealongError('Usage', 'nothing is being recorded', 'Begin with `ridealong monitor start`.')
  await recorder.recordingSession!.monitor.setPaused(paused)
  return describe(recorder)
}

export function pause(_input: object, run: LiveRun): Promise<Output> {
  return setPaused(true, run)
}

export function resume(_input: object, run: LiveRun): Promise<Output> {
  return setPaused(false, run)
}

export function status(_input: object, { session }: LiveRun): Output {
  return describe(session.part(Recorder))
}

export async function borrow(_input: object, run: LiveRun): Promise<Output> {
  const { session } = run
  assertCanRecord(session.testSession.mode, true)
  const pages = (await session.context())[STATE]
  run.emit(HOW_TO_LEND)
  session.switchTo(await borrowPage(pages, 'ridealong tab borrow', run.signal))
  return listTabs({}, run)
}
