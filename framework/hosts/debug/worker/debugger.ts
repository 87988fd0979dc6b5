/** Decides where a test stops, and holds it there. There is one in each worker of a debugged run. */
import { AsyncLocalStorage } from 'node:async_hooks'
import type { RunnerTask } from 'vitest'
import type { PanelAction } from '../../../../reporter/model/panel.ts'
import { fromRoot } from '../../../../reporter/model/source-files.ts'
import { redactor } from '../../../core/secrets/redactor.ts'
import type { Step, Supervisor } from '../../../core/steps/scope.ts'
import { Target } from '../../../driver/tab/target.ts'
import { hasCode, RidealongError } from '../../../shared/errors.ts'
import { Queue } from '../../../shared/queue.ts'
import { supervision, type BodyKind } from '../../vitest/supervision.ts'
import { SuiteSkipped } from '../../vitest/test-info.ts'
import { runSettings } from '../../vitest/test-session.ts'
import {
  APPEND_HOOK,
  connectToHost,
  type Channel,
  type ChannelAddress,
  type HostCalls,
  type WorkerCalls,
  type WorkerSettings,
} from '../channel.ts'
import { afterLine } from '../source/insertion.ts'
import { LoadedFiles, type Frame } from '../source/loaded-files.ts'
import { expectsFailure } from '../source/syntax.ts'
import { appendAt, pageAt } from './appending.ts'
import { LiveCommands } from './live-commands.ts'
import { Mending } from './mending.ts'
import { OpenPages, raise } from './open-pages.ts'
import { announcement, isOnStatement, sourcesView, stepsView } from './panel-view.ts'
import { Stop, type Occasion, type Resumption } from './stop.ts'
import { isPause, isWait, TestProgress } from './test-progress.ts'

/** The panel is told of a running test's steps at most this often. */
const SHOW_MS = 60

/** The body of a test or of a hook. */
interface Body {
  task: RunnerTask
  abandoned?: boolean
  isOver?: boolean
}

export class Debugger implements Supervisor {
  readonly #files = new LoadedFiles()
  readonly #mending = new Mending(this.#files)
  readonly #pages = new OpenPages(() => this.#host.notify('quit'))
  readonly #bodies = new AsyncLocalStorage<Body>()
  readonly #stops = new Queue()
  /** The failures that the test has stopped at already. */
  readonly #seen = new WeakSet<object>()
  readonly #ending = new AbortController()
  #host!: Channel<HostCalls>
  #settings!: WorkerSettings
  #live!: LiveCommands
  #body: { body: Body; settled: Promise<unknown> } | undefined
  #progress: TestProgress | undefined
  #frames: Frame[] = []
  #stop: Stop | undefined
  /** How many stops have been asked for and are not over, and when the last one ended. */
  #holds = 0
  #resumedAt = 0
  #showing: NodeJS.Timeout | undefined

  static async install(address: ChannelAddress): Promise<void> {
    const self = new Debugger()
    self.#host = await connectToHost(address, self.#handlers())
    self.#settings = await self.#host.call('hello')
    self.#live = new LiveCommands(self.#settings.live, () => self.#host.notify('quit'))
    for (const [path, text] of self.#settings.sources) self.#files.add(path, text)
    void self.#host.closed.then(() => self.#abandon())

    supervision.runBody = (kind, task, body) => self.#runBody(kind, task, body)
    supervision.onSession = (session) => {
      session.scope.supervisor = self
      self.#pages.watch(session)
    }
    if (self.#settings.append) Reflect.set(globalThis, Symbol.for(APPEND_HOOK), () => self.#append())
    else Target.onExtend = (query) => self.#mending.onExtend(query)
  }

  async run<T>(step: Step, body: () => Promise<T>): Promise<T> {
    this.#assertWanted()
    const [progress, frames] = [this.#progress, this.#files.framesOf(step.site)]
    if (!progress || frames.length === 0 || this.#ending.signal.aborted || this.#settings.append) return body()
    const isNext = step.kind !== 'group' && !isWait(step) && !progress.isBusy
    progress.steps.set(step, 'next')
    // The page goes on while the test is stopped, and its requests and dialogs still need their answers.
    if (isNext && this.#holds > 0 && step.subject instanceof Target) await this.#stops.run(() => Promise.resolve())
    else if (isNext && this.#holds === 0 && this.#stopsBefore(step, frames))
      await this.#stopAt({ reason: 'step', step }, frames)
    this.#assertWanted()

    for (let outcome: 'passed' | 'mended' = 'passed'; ;) {
      const began = Date.now()
      this.#note(step, 'running', frames)
      try {
        const result = await body()
        this.#note(step, outcome)
        return result
      } catch (error) {
        if (error instanceof Error && step.kind !== 'group') redactor.error(error)
        // What it waits for could not come while the test was stopped.
        if (isWait(step) && hasCode(error, 'Timeout') && (this.#holds > 0 || this.#resumedAt > began)) continue
        // A wait that its test has left behind. If the person has ended the test, nobody will take its failure up.
        if (this.#bodies.getStore()?.isOver && isWait(step) && hasCode(error, 'PageClosed', 'TestEnded')) {
          if (this.#ending.signal.aborted) await new Promise(() => undefined)
          throw error
        }
        this.#note(step, 'failed')
        const written = step.subject instanceof Target ? step.subject.description : ''
        const isExpected = frames.some(({ file, offset }) => expectsFailure(file.syntax, offset))
        const how = step.kind === 'group' || isExpected ? 'go on' : await this.#stopAtFailure(error, frames, step)
        if (how !== 'retry' && how !== 'mended') throw error
        if (how === 'retry') continue
        outcome = how
        Object.assign(step, { title: step.title.replace(written, () => (step.subject as Target).description) })
      }
    }
  }

  async pause(message: string | undefined): Promise<void> {
    const step = [...(this.#progress?.steps.keys() ?? [])].findLast(isPause)
    if (!step) return
    await this.#stopAt({ reason: 'pause', step, message }, this.#files.framesOf(step.site))
    this.#assertWanted()
  }

  #handlers(): WorkerCalls {
    return {
      act: (action) => this.#act(action),
      loaded: (path, text) => this.#files.add(path, text),
      breakpoints: (places) => {
        this.#settings.breakpoints = places
        this.#show()
      },
      abandon: () => this.#abandon(),
    }
  }

  #act(action: PanelAction): void {
    if (action.do === 'pause') this.#settings.stepping = true
    else if (action.do === 'retry') void this.#stop?.resume('retry')
    else if (action.do === 'step' || action.do === 'continue') {
      this.#settings.stepping = action.do === 'step'
      void this.#stop?.resume('go on')
    } else void this.#stop?.act(action)
  }

  async #abandon(): Promise<void> {
    this.#ending.abort()
    if (this.#body) this.#body.body.abandoned = true
    // A test that is running may be in a long wait, which Vitest cuts short.
    if (this.#holds === 0) return
    await this.#stop?.resume('abandon')
    await this.#body?.settled
  }

  #assertWanted(body = this.#bodies.getStore()): void {
    if (!body?.abandoned) return
    if (body.task.type === 'test') body.task.context.skip('ended in the debugger')
    throw new RidealongError('StoppedByUser', 'the run was ended in the debugger')
  }

  #stopsBefore(step: Step, frames: Frame[]): boolean {
    // That is a stop of its own.
    if (isPause(step)) return false
    const { stepping, breakpoints, root } = this.#settings
    const earlier = this.#progress!.framesBefore(step)
    const entered = frames.filter(
      ({ file, offset }, i) => i === 0 || !earlier.some((it) => it.file === file && it.offset === offset),
    )
    return stepping || entered.some((frame) => isOnStatement(frame, breakpoints, root))
  }

  async #runBody<T>(kind: BodyKind, task: RunnerTask, run: () => T): Promise<Awaited<T>> {
    const isNew = this.#progress?.task !== task
    const body: Body = {
      task,
      abandoned: this.#ending.signal.aborted && task.type === 'test' && (isNew || kind === 'Test'),
    }
    this.#assertWanted(body)
    if (isNew) this.#begin(task)
    const running = this.#bodies.run(body, async () => {
      try {
        const result = await run()
        const end = kind === 'Test' && this.#settings.stepping && this.#progress!.steps.size > 0 && this.#progress!.end
        if (end) await this.#stopAt({ reason: 'end' }, [{ file: end.file, offset: end.block.end! - 1 }])
        return result
      } catch (error) {
        const isSkip =
          (error as { code?: string } | undefined)?.code === 'VITEST_PENDING' || error instanceof SuiteSkipped
        if (!isSkip) await this.#stopAtFailure(error, this.#files.framesIn(String((error as Error | undefined)?.stack)))
        throw error
      } finally {
        body.isOver = true
      }
    })
    this.#body = { body, settled: Promise.allSettled([running]) }
    return await running
  }

  #begin(task: RunnerTask): void {
    this.#progress = new TestProgress(task, this.#files)
    this.#frames = []
    const { filepath, projectName = '' } = task.file
    if (!this.#ending.signal.aborted) this.#host.notify('began', filepath, projectName, this.#progress.again)
    this.#show()
  }

  #note(step: Step, state: 'running' | 'passed' | 'failed' | 'mended', frames?: Frame[]): void {
    if (this.#progress?.steps.has(step)) this.#progress.steps.set(step, state)
    if (frames && !this.#stop) this.#frames = frames
    this.#showing ??= setTimeout(() => this.#show(), SHOW_MS).unref()
  }

  #show(): void {
    clearTimeout(this.#showing)
    this.#showing = undefined
    const { root, breakpoints, append } = this.#settings
    if (!this.#progress || append) return
    this.#host.notify('show', {
      test: redactor.text(this.#progress.title),
      steps: stepsView(this.#progress.steps, this.#files),
      sources: sourcesView(this.#frames, root),
      breakpoints,
      site: runSettings().options.baseURL,
      stop: this.#stop?.view,
    })
  }

  async #stopAtFailure(error: unknown, frames: Frame[], step?: Step): Promise<Resumption> {
    if (this.#settings.append || this.#seen.has(Object(error))) return 'go on'
    this.#seen.add(Object(error))
    return this.#stopAt({ reason: 'failure', error, step }, frames)
  }

  #stopAt(occasion: Occasion, frames: Frame[]): Promise<Resumption> {
    if (this.#ending.signal.aborted) return Promise.resolve('abandon')
    this.#holds++
    return this.#stops
      .run(() => this.#hold(occasion, frames))
      .finally(() => {
        this.#holds--
        this.#resumedAt = Date.now()
      })
  }

  async #hold(occasion: Occasion, frames: Frame[]): Promise<Resumption> {
    const [progress, { root, stepping }] = [this.#progress!, this.#settings]
    const page = progress.currentPage(this.#pages.all, occasion.step)
    const stop = new Stop(occasion, {
      root,
      page,
      start: progress.start,
      pages: this.#pages,
      mending: this.#mending,
      placeToRecord: () => {
        const place = occasion.reason === 'end' ? progress.end! : progress.placeBefore(frames, occasion.step)
        return [place, pageAt(place, progress.fixturePage, page)]
      },
      changed: () => this.#show(),
      wrote: (path, line) => {
        this.#host.notify('wrote', path)
        this.#host.notify('say', `Wrote ${fromRoot(root, path)}:${line}`)
      },
    })
    const [flag] = await Promise.all([page && this.#live.open(page), stop.begin()])
    // Whoever is stepping is in the panel, and has the page in view.
    if (!stepping) await raise(page)
    if (!stepping || progress.steps.size === 1) this.#host.notify('raise')
    this.#host.notify('say', announcement(occasion, frames[0], root, flag))
    if (frames.length > 0) this.#frames = frames
    this.#stop = stop
    this.#show()
    if (this.#ending.signal.aborted) void stop.resume('abandon')
    const how = await stop.resumed
    this.#stop = undefined
    await this.#live.close()
    this.#show()
    return how
  }

  /** The one stop of `record --append`. The rest of the test is not run. */
  async #append(): Promise<void> {
    if (this.#ending.signal.aborted) return this.#assertWanted()
    const { path, line } = this.#settings.append!
    const place = afterLine(this.#files.get(path)!, line)
    const progress = this.#progress!
    const pageOf = (): ReturnType<typeof pageAt> => pageAt(place, progress.fixturePage, this.#pages.all.at(-1))
    const say = (text: string): void => this.#host.notify('say', text)
    this.#holds++
    this.#host.notify('appended', await appendAt(place, pageOf, this.#ending.signal, say))
    this.#host.notify('quit')
    this.#ending.abort()
    this.#assertWanted({ task: progress.task, abandoned: true })
  }
}
