/** The command's side of a debugged run: it keeps Vitest going, and stands between the panel and the worker. */
import type { CliOptions, TestCase, TestSpecification, Vitest } from 'vitest/node'
import type { SourceLocation } from '../../../reporter/model/model.ts'
import type { PanelAction } from '../../../reporter/model/panel.ts'
import { isUsersFile } from '../../../reporter/model/source-files.ts'
import type { RidealongOptions } from '../../core/options/options.ts'
import { RidealongError } from '../../shared/errors.ts'
import { addressFile } from '../cli/live/address.ts'
import {
  APPEND_HOOK,
  serveWorkers,
  type Channel,
  type HostCalls,
  type WorkerCalls,
  type WorkerSettings,
} from './channel.ts'
import { openVitest } from './open-vitest.ts'
import { openPanel, type Panel } from './panel-window.ts'

/** A clean-up that takes longer than this, once the person has ended the run, is left to the reaper. */
const ENDING_MS = 30_000
/** Under npx, one Ctrl-C arrives twice. */
const SAME_PRESS_MS = 1000

export interface DebugPlan {
  root: string
  filters: string[]
  vitest: CliOptions
  options: RidealongOptions
  /** Whether it begins stopped. */
  stepping: boolean
  /** `offset` is where the spec stops. */
  append?: NonNullable<WorkerSettings['append']> & { offset: number }
  say(text: string): void
  signal: AbortSignal
}

export interface DebugOutcome {
  /** The first error of each test, suite or file that has failed. */
  errors: string[]
  /** Whether the person ended the run before its last test had. */
  interrupted: boolean
  ranTests: boolean
  appended?: Parameters<HostCalls['appended']>[0]
}

function errorOf(test: TestCase): { name?: string; message: string } | undefined {
  const { state, errors } = test.result()
  return state === 'failed' ? errors[0] : undefined
}

export class DebugRun {
  readonly #sources = new Map<string, string>()
  readonly #begun = new Set<TestSpecification | undefined>()
  /** Of the tests that came before one that was rerun. Vitest forgets their results. */
  readonly #earlierErrors: ReturnType<typeof errorOf>[] = []
  #specs: TestSpecification[] = []
  #breakpoints: SourceLocation[] = []
  #stepping: boolean
  #vitest: Vitest | undefined
  #panel: Panel | undefined
  #worker: Channel<WorkerCalls> | undefined
  #current: { spec: TestSpecification | undefined; again: string[] } | undefined
  #leaving: 'rerun' | 'quit' | undefined
  #appended: DebugOutcome['appended']

  constructor(private readonly plan: DebugPlan) {
    this.#stepping = plan.stepping
  }

  async run(): Promise<DebugOutcome> {
    const { plan } = this
    const workers = await serveWorkers((worker) => this.#handlers(worker))
    const stopListening = this.#obeyInterrupts()
    try {
      const onSource = (text: string, path: string): string | undefined => this.#onSource(text, path)
      const { vitest, options } = await openVitest({ ...plan, channel: workers.address, onSource })
      this.#vitest = vitest
      const specs = await vitest.getRelevantTestSpecifications(plan.filters)
      this.#specs = specs.filter(({ project }) => project.getProvidedContext().ridealongDebug)
      if (this.#specs.length === 0) {
        const remedy = 'A filter is a part of a path, or FILE:LINE. For a title, use --grep.'
        throw new RidealongError('Usage', `no test file matches ${plan.filters.join(' ') || 'the config'}`, remedy)
      }
      if (!plan.append) this.#panel = await openPanel(options, (action) => this.#act(action))
      void this.#panel?.closed.then(() => this.#leave('quit'))
      await this.#runTests(vitest)
      return this.#outcome(vitest)
    } finally {
      await Promise.all([this.#panel?.close(), this.#vitest?.close(), workers.close()])
      stopListening()
    }
  }

  async #runTests(vitest: Vitest): Promise<void> {
    if (this.#leaving) return
    await vitest.standalone()
    let specs = this.#specs
    while (this.#leaving !== 'quit') {
      this.#leaving = undefined
      await vitest.runTestSpecifications(specs)
      const { spec, again = [] } = this.#current ?? {}
      if (this.#leaving !== 'rerun' || !spec) return
      const done = [...(spec.testModule?.children.allTests() ?? [])].filter(({ id }) => !again.includes(id))
      this.#earlierErrors.push(...done.map(errorOf))
      for (const path of this.#sources.keys()) vitest.invalidateFile(path)
      this.#sources.clear()
      this.#stepping = this.plan.stepping
      const rest = this.#specs.filter((it) => !this.#begun.has(it))
      specs = [spec.project.createSpecification(spec.moduleId, { testIds: again }), ...rest]
    }
  }

  #outcome({ state }: Vitest): DebugOutcome {
    const modules = state.getTestModules()
    const tests = modules.flatMap(({ children }) => [...children.allTests()])
    const errors = [
      ...modules.flatMap((module) => [module, ...module.children.allSuites()].map((it) => it.errors()[0])),
      ...this.#earlierErrors,
      ...tests.map(errorOf),
      ...(state.getUnhandledErrors() as Error[]),
    ].flatMap((error) => (error ? `${error.name}: ${error.message}` : []))
    const ranTests = this.#current !== undefined || tests.some((test) => test.result().state === 'passed')
    return { errors, ranTests, interrupted: this.#leaving === 'quit', appended: this.#appended }
  }

  #obeyInterrupts(): () => void {
    let first: number | undefined
    const interrupt = (): void => {
      first ??= Date.now()
      if (Date.now() - first > SAME_PRESS_MS) process.exit(130)
      void this.#leave('quit')
    }
    if (this.plan.signal.aborted) interrupt()
    process.on('SIGINT', interrupt).on('SIGTERM', interrupt)
    return () => process.off('SIGINT', interrupt).off('SIGTERM', interrupt)
  }

  async #leave(how: 'rerun' | 'quit'): Promise<void> {
    if (this.#leaving === 'quit' || this.#leaving === how) return
    this.#leaving = how
    if (how === 'quit') setTimeout(() => process.exit(130), ENDING_MS).unref()
    await Promise.allSettled([this.#worker?.call('abandon')])
    await this.#vitest?.cancelCurrentRun('keyboard-input')
  }

  #onSource(text: string, path: string): string | undefined {
    if (!isUsersFile(path)) return undefined
    this.#sources.set(path, text)
    this.#worker?.notify('loaded', path, text)
    const { append } = this.plan
    if (append?.path !== path) return undefined
    const call = `;await globalThis[Symbol.for('${APPEND_HOOK}')]?.();`
    return text.slice(0, append.offset) + call + text.slice(append.offset)
  }

  #act(action: PanelAction): void {
    if (action.do === 'rerun') return void (this.#current && this.#leave('rerun'))
    if (action.do === 'breakpoint') {
      const { file, line } = action
      const others = this.#breakpoints.filter((it) => it.file !== file || it.line !== line)
      this.#breakpoints = others.length < this.#breakpoints.length ? others : [...others, { file, line }]
      return this.#worker?.notify('breakpoints', this.#breakpoints)
    }
    if (['continue', 'step', 'pause'].includes(action.do)) this.#stepping = action.do !== 'continue'
    this.#worker?.notify('act', action)
  }

  #handlers(worker: () => Channel<WorkerCalls>): HostCalls {
    const { root, append } = this.plan
    return {
      hello: () => {
        this.#worker = worker()
        if (this.#leaving) this.#worker.notify('abandon')
        const live = { own: addressFile(''), named: addressFile('debug') }
        const sources = [...this.#sources]
        return { root, append, live, sources, stepping: this.#stepping, breakpoints: this.#breakpoints }
      },
      began: (path, project, again) => {
        const spec = this.#specs.find((it) => it.moduleId === path && it.project.name === project)
        this.#begun.add(spec)
        this.#current = { spec, again }
      },
      show: (state) => this.#panel?.show(state),
      say: (text) => this.plan.say(text),
      raise: () => this.#panel?.raise(),
      wrote: (path) => this.#vitest?.invalidateFile(path),
      appended: (outcome) => void (this.#appended = outcome),
      quit: () => void this.#leave('quit'),
    }
  }
}
