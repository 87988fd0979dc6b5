import { stripVTControlCharacters } from 'node:util'
import type { RunnerTestCase } from 'vitest'
import type { EvidenceSource } from '../../framework/core/steps/evidence.ts'
import type { Step } from '../../framework/core/steps/scope.ts'
import type { Tab } from '../../framework/driver/tab/tab.ts'
import { TARGET, Target } from '../../framework/driver/tab/target.ts'
import type { Exchange } from '../../framework/features/traffic/capture/exchange.ts'
import type { TestSession } from '../../framework/fixtures/page/browser.ts'
import type { ConsoleMessage, WebError } from '../../framework/fixtures/page/console.ts'
import { STATE, type BrowserContext } from '../../framework/fixtures/page/context.ts'
import type { Identity } from '../../framework/fixtures/page/identity.ts'
import { LOAD_ERROR } from '../../framework/fixtures/page/load-errors.ts'
import type { Page } from '../../framework/fixtures/page/page.ts'
import { messageOf } from '../../framework/shared/errors.ts'
import type { BrowserInfo } from '../../framework/shared/protocol/messages.ts'
import type { Annotation, AttemptRecord, LogRecord, StepRecord } from '../model/model.ts'
import { VISITOR } from '../model/ran-as.ts'
import type { SourceFiles } from '../model/source-files.ts'
import { isCause } from '../model/wording.ts'
import type { Assets } from './assets.ts'
import { readAttachment, toAttachmentRecord, type Attachment, type ReadAttachment } from './attachments.ts'
import { cleanStart } from './clean.ts'
import { pageEvidence } from './page-evidence.ts'
import type { Tracer } from './tracer.ts'
import { TrafficRecorder, type Placer } from './traffic.ts'
import { lookAt, toFailureView, type RawFailureView } from './views.ts'

/** Of each, the latest are kept: they are the ones near a failure. */
const MAX_STEPS = 5000
const MAX_LOGS = 500
const MAX_LOG_LENGTH = 5000

function describeBrowser({ product, profile, throwaway }: BrowserInfo): string {
  return throwaway
    ? `${product}, launched with a throwaway profile`
    : `${product}, attached to the profile "${profile}"`
}

function describeThrown({ name, message, stack = '' }: Error): string {
  return [`${name}: ${message}`, ...stack.split('\n').filter((line) => /^\s+at /.test(line))].join('\n')
}

/** In the order of a tree, since groups that run at once begin their steps in turns. */
function inTreeOrder(steps: Step[]): { step: Step; depth: number }[] {
  const children = new Map<Step | undefined, Step[]>(steps.map((step) => [step, []]))
  const roots: Step[] = []
  for (const step of steps) (children.get(step.parent) ?? roots).push(step)
  const visit = (step: Step, depth: number): { step: Step; depth: number }[] => [
    { step, depth },
    ...(children.get(step) ?? []).flatMap((child) => visit(child, depth + (step.kind === 'group' ? 1 : 0))),
  ]
  return roots.flatMap((step) => visit(step, 0))
}

/** Watches one attempt at a test. Until it fails, that takes no round trip: it only keeps what passes by. */
export class AttemptRecorder {
  readonly browsers = new Set<string>()
  readonly #ranAs = new Set<string>()
  readonly #start = Date.now()
  readonly #firstError: number
  readonly #steps: Step[] = []
  readonly #logs: LogRecord[] = []
  readonly #traffic = new TrafficRecorder()
  readonly #sources = new Map<Tab, EvidenceSource>()
  #annotations: Annotation[] = []
  #attachments: ReadAttachment[] = []
  #droppedLogs = 0
  #failedAfter: number | undefined
  #views: Promise<RawFailureView[]> | undefined
  /** Taken as the spec closed a page, in case it does so on its way out of a failure. */
  #partingViews: RawFailureView[] = []
  #end: { time: number; failed: boolean; unfinished: Set<Step>; sights: RawFailureView[] } | undefined

  constructor(
    private readonly task: Readonly<RunnerTestCase>,
    private readonly session: TestSession,
    private readonly tracer: Tracer | undefined,
  ) {
    this.#firstError = task.result?.errors?.length ?? 0
    session.scope.observers.add({ began: (step) => this.#began(step), ended: (step) => tracer?.after(step) })
    if (tracer) tracer.store.files.mayFetch = (url) => !this.#traffic.isIntercepted(url)
    session.contextHooks.add((context, identity) => this.watch(context, identity))
  }

  /** A context that tests share may have pages already, and outlives this attempt. */
  watch(context: BrowserContext, { name = VISITOR, signingIn }: Identity): void {
    const { scope } = this.session
    const { lease, network, hooks, open } = context[STATE]
    this.browsers.add(describeBrowser(lease.browser))
    if (!signingIn) this.#ranAs.add(lease.browser.throwaway ? name : `you (profile "${lease.browser.profile}")`)
    // The report shows a request that has failed with the traffic.
    const onConsole = (message: ConsoleMessage): unknown =>
      message.text().startsWith(LOAD_ERROR) || this.log('page', message.type(), message.text())
    const onError = (thrown: WebError): void => this.log('page', 'pageerror', describeThrown(thrown.error()))
    const onPage = (page: Page): void => {
      const [source, { tab }] = [pageEvidence(page[TARGET], Boolean(this.task.result?.retryCount)), page[TARGET]]
      // A page that its test closed has nothing to add. One that crashed says so.
      const onClosed = (): unknown => tab.closed?.code === 'PageClosed' && scope.evidenceSources.delete(source)
      scope.evidenceSources.add(source)
      this.#sources.set(tab, source)
      this.tracer?.subscribe(tab)
      tab.on('closed', onClosed)
    }
    const unsubscribe = this.#traffic.subscribe(network.log)
    // The page's own list of what it has loaded ends at 250 entries.
    const onEnd = ({ url, isCall }: Exchange): unknown => isCall || this.tracer?.store.files.noteLoaded(url)
    network.log.on('end', onEnd)
    context.on('console', onConsole).on('weberror', onError)
    hooks.add(onPage)
    open.forEach(onPage)
    scope.defer(() => {
      unsubscribe()
      network.log.off('end', onEnd)
      context.off('console', onConsole).off('weberror', onError)
      hooks.delete(onPage)
    })
  }

  /** Takes what the test has said about itself. */
  async keep({ annotations, attachments }: { annotations: Annotation[]; attachments: Attachment[] }): Promise<void> {
    this.#annotations = annotations
    this.#attachments = await Promise.all(attachments.map((it) => readAttachment(it, this.session.scope.root)))
  }

  log(from: LogRecord['from'], level: string, text: string): void {
    this.#logs.push({ time: Date.now() - this.#start, from, level, text })
    if (this.#logs.length <= MAX_LOGS) return
    const expendable = this.#logs.findIndex((log) => log.level !== 'pageerror')
    this.#logs.splice(Math.max(expendable, 0), 1)
    this.#droppedLogs++
  }

  /** Call before the scope ends, while the windows are open. It never throws. */
  async finish(failed: boolean): Promise<void> {
    const end = { time: Date.now(), failed, unfinished: new Set(this.session.scope.pending), sights: [] }
    this.#end = end
    const looking = failed ? (this.#views ??= this.#look()) : []
    const [sights] = await Promise.all([looking, this.tracer?.finish(end.unfinished)])
    this.#end = { ...end, sights: failed && sights.length === 0 ? this.#partingViews : sights }
    this.#traffic.finish()
  }

  toRecord(sources: SourceFiles, assets: Assets): AttemptRecord {
    const { time = Date.now(), failed = false, sights = [] } = this.#end ?? {}
    const tracer = failed || this.tracer?.keepsPasses ? this.tracer : undefined
    const steps = inTreeOrder(this.#steps.slice(-MAX_STEPS)).map(({ step, depth }) => ({
      ...this.#stepRecord(step, time, assets),
      depth,
      place: sources.placeOf(step.site.frames),
      ...tracer?.viewsOf(step, assets),
    }))
    const actions = [...steps.entries()].filter(([, step]) => isCause(step)).sort(([, a], [, b]) => a.start - b.start)
    const causeAt = (at: number): number | undefined => actions.findLast(([, step]) => step.start < at)?.[0]
    const logs = this.#logs.map((log) => ({
      ...log,
      step: causeAt(log.time),
      text: cleanStart(stripVTControlCharacters(log.text).trimEnd(), MAX_LOG_LENGTH),
    }))
    const place: Placer = (at) => ({ time: Math.round(at - this.#start), step: causeAt(at - this.#start) })
    const traffic = this.#traffic.toRecords(failed || tracer !== undefined, place)
    const dropped = {
      requests: traffic.dropped,
      steps: this.#steps.length - steps.length,
      'console messages': this.#droppedLogs,
    }
    return {
      start: this.#start,
      duration: time - this.#start,
      firstError: this.#firstError,
      ranAs: [...this.#ranAs].map((who) => cleanStart(who, 200)),
      annotations: this.#annotations.map(({ type, description }) => ({
        type: cleanStart(String(type), 100),
        description: description && cleanStart(String(description), 2000),
      })),
      attachments: this.#attachments.map((attachment) => toAttachmentRecord(attachment, assets)),
      steps,
      failedAfter: this.#failedAfter && Math.max(0, this.#failedAfter - dropped.steps),
      requests: traffic.requests,
      logs: logs.sort((a, b) => a.time - b.time),
      sights: sights.map((view) => toFailureView(view, assets)),
      notes: Object.entries(dropped).flatMap(([what, count]) =>
        count ? `${count} earlier ${what} are left out.` : [],
      ),
    }
  }

  /** The page of the step that failed comes first, or else that of the last step. */
  #look(): Promise<RawFailureView[]> {
    const { scope } = this.session
    const onPages = this.#steps.slice(0, this.#failedAfter).filter(({ subject }) => subject instanceof Target)
    const step = onPages.findLast((it) => it.error !== undefined || it.duration === undefined) ?? onPages.at(-1)
    return lookAt(scope, step && this.#sources.get((step.subject as Target).tab))
  }

  #began(step: Step): Promise<void> | undefined {
    const previous = this.#steps.at(-1)
    this.#steps.push(step)
    if (step.kind === 'group') return undefined
    // This step is a hook's or follows a soft assertion, and is about to change what the failure looked like.
    if (this.task.result?.state === 'fail') {
      this.#failedAfter ??= this.#steps.length - 1
      return (this.#views ??= this.#look()).then(() => this.tracer?.before(step))
    }
    if (previous?.error !== undefined && step.title.startsWith('close the ')) {
      return this.#look().then((sights) => void (this.#partingViews = sights))
    }
    return this.tracer?.before(step)
  }

  #stepRecord(step: Step, end: number, assets: Assets): Omit<StepRecord, 'depth'> {
    const { kind, title, start, duration, error, comparison, notes } = step
    const unfinished = duration === undefined || this.#end?.unfinished.has(step)
    const failed = !unfinished && error !== undefined
    return {
      kind,
      title: cleanStart(String(title), 500),
      start: start - this.#start,
      duration: unfinished ? end - start : duration,
      outcome: unfinished ? 'unfinished' : failed ? 'failed' : 'passed',
      // A group's error can be a plain `expect`'s, whose message quotes the start of a value. The test has it clean.
      error: failed && kind !== 'group' ? cleanStart(stripVTControlCharacters(messageOf(error)), 10_000) : undefined,
      notes: notes?.map((note) => cleanStart(note, 1000)),
      comparison: comparison && {
        name: cleanStart(comparison.name, 200),
        actual: assets.picture(comparison.actual),
        expected: comparison.expected && assets.picture(comparison.expected),
        diff: comparison.diff && assets.picture(comparison.diff),
      },
    }
  }
}
