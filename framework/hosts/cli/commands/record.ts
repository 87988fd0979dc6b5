import { once } from 'node:events'
import { resolve } from 'node:path'
import type { RidealongOptions } from '../../../core/options/options.ts'
import { hasDisplay } from '../../../driver/launch/display.ts'
import { chooseMode, type BrowserMode } from '../../../driver/launch/mode.ts'
import { startSite } from '../../../driver/launch/site.ts'
import { resolveUrl } from '../../../driver/tab/urls.ts'
import { openContext } from '../../../fixtures/page/browser.ts'
import { STATE } from '../../../fixtures/page/context.ts'
import { personOr } from '../../../fixtures/page/identity.ts'
import { removeCopy } from '../../../recorder/copy-replay.ts'
import { assertOneCopy, deliver, type SpecRequest } from '../../../recorder/deliver.ts'
import { beginRecording, type RecordingSession } from '../../../recorder/recording-session.ts'
import { redactEvent } from '../../../recorder/redact-event.ts'
import { assertWritable } from '../../../recorder/spec-file.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { LocalRun, Output } from '../command-line/command.ts'
import { openSession, type CliSession } from '../live/open-session.ts'
import { projectOptions, projectRoot } from '../live/project.ts'
import { reportDelivery } from './delivery.ts'
import { recordNativeApp } from './record-app.ts'

interface Input extends Pick<SpecRequest, 'out' | 'force' | 'title' | 'offline' | 'replay' | 'verify'> {
  url?: string
  app?: string
  lend?: boolean
  browser?: BrowserMode
  profile?: string
}

export const HOW_TO_LEND = "Go to the tab, open the Ridealong extension's popup, and press “Lend this tab”."

export function assertCanRecord(mode: BrowserMode, lend: boolean | undefined): void {
  if (lend && mode !== 'attach') {
    throw new RidealongError(
      'InvalidOption',
      'only your everyday browser can lend a tab',
      'Run `ridealong setup`, and pass --browser attach.',
    )
  }
  if (mode === 'launch' && !hasDisplay()) {
    throw new RidealongError(
      'LaunchFailed',
      'there is no screen to record on',
      'Run this on a desktop, where DISPLAY is set.',
    )
  }
}

async function begin(
  input: Input,
  testSession: CliSession,
  root: string,
  options: RidealongOptions,
  run: LocalRun,
): Promise<RecordingSession> {
  const context = await openContext(testSession, personOr(options.storageState, root))
  const pages = context[STATE]
  // A person's input is real, and so is the clipboard that they expect.
  delete pages.settings.input
  if (input.lend) run.emit(HOW_TO_LEND)
  return beginRecording(pages, {
    root,
    title: input.title,
    copy: input.offline === true || input.replay !== undefined || input.verify !== 'off',
    start:
      input.url === undefined
        ? { lendTo: 'ridealong record', signal: run.signal }
        : { url: resolveUrl(input.url, options.baseURL) },
  })
}

export async function record(input: Input, run: LocalRun): Promise<Output> {
  if ([input.url, input.lend, input.app].filter(Boolean).length !== 1) {
    throw new RidealongError('Usage', 'record takes one of a URL, --lend and --app', 'See `ridealong record --help`.')
  }
  const target = { out: resolve(run.cwd, input.out), force: input.force }
  assertWritable(target)
  assertOneCopy(input)
  const root = projectRoot(run.cwd) ?? run.cwd
  const options = { ...(await projectOptions(root)) }
  options.profile = input.profile ?? options.profile
  const mode = input.browser ?? (input.lend ? 'attach' : chooseMode(options.browser))
  if (!input.app) assertCanRecord(mode, input.lend)

  const needsSite = input.url !== undefined && options.baseURL === undefined && !/^\w+:\/\/|^localhost:/.test(input.url)
  const site =
    needsSite && options.site
      ? await startSite(typeof options.site === 'string' ? options.site : { ...options.site, reuse: true }, root)
      : undefined
  options.baseURL ??= site?.url
  const testSession = openSession({ ...options, headless: false }, mode)
  const interrupted = run.signal.aborted ? Promise.resolve() : once(run.signal, 'abort').then(() => undefined)
  // Under npx, one Ctrl-C arrives twice, and the second must not end this before the spec is written.
  const ignore = (): void => undefined
  process.on('SIGINT', ignore)
  let folder: string | undefined
  const order: SpecRequest = {
    ...input,
    ...target,
    project: { root, options, mode },
    launch: (given) => openSession(given, 'launch'),
    onProgress(text) {
      process.off('SIGINT', ignore)
      run.emit(text)
    },
  }
  try {
    if (input.app) return await recordNativeApp(input.app, order, { scope: testSession.scope, interrupted, run })
    const beginning = begin(input, testSession, root, options, run)
    const recordingSession = await Promise.race([beginning, interrupted])
    void Promise.allSettled([beginning])
    if (!recordingSession) return 'Stopped before the recording began.'
    const { monitor, page } = recordingSession
    folder = monitor.recording.folder
    run.emit(`Recording ${page?.url()}\nUse the page. Then press Stop on it, or Ctrl-C here.`)
    await Promise.race([monitor.finished(), interrupted])
    await recordingSession.stop()
    await testSession.scope.end()

    // By now the redactor knows secrets that it did not know when the first events were written.
    const delivery = await deliver(monitor.recording.events.map(redactEvent), {
      ...order,
      folder,
      secrets: monitor.secrets,
    })
    const notes = { copy: delivery.copy ? recordingSession.copy?.notes : [], recording: monitor.recording.notes }
    return reportDelivery({ ...delivery, notes }, run.cwd)
  } finally {
    process.off('SIGINT', ignore)
    if (folder && !input.offline && !input.replay) removeCopy(folder)
    await testSession.scope.end()
    await site?.close()
  }
}
