import { AsyncLocalStorage } from 'node:async_hooks'
import { RidealongError } from '../../shared/errors.ts'
import { FOREVER } from '../../shared/signal.ts'
import { redactor } from '../secrets/redactor.ts'
import { abortable, obeySignal, signalOf } from './abort.ts'
import { CallSite } from './call-site.ts'
import type { Comparison, EvidenceSource } from './evidence.ts'

export interface Step {
  readonly kind: 'action' | 'assertion' | 'group'
  /** As a person reads it: `click getByRole('button')`. Not redacted. */
  readonly title: string
  readonly site: CallSite
  /** The `test.step` that holds it. */
  readonly parent: Step | undefined
  /** What it acts on or looks at, if it says. */
  readonly subject: object | undefined
  /** Milliseconds since the epoch. */
  readonly start: number
  duration?: number
  error?: unknown
  comparison?: Comparison
  /** What a reader of the report should know about how it was done. */
  notes?: string[]
}

export interface StepObserver {
  /** A promise holds the step back. */
  began?(step: Step): void | Promise<void>
  /** The step does not return to the spec before this does. */
  ended?(step: Step): void | Promise<void>
}

/** Can fail a step, or have it done again, for a cause that the step knows nothing of. */
export interface StepGuard {
  /** It has to call `run` at once. */
  around<T>(step: Step, run: () => Promise<T>): Promise<T>
  /** Throws if what the pages show now must not become a baseline. */
  beforeBaseline(): Promise<void>
}

/** The debugger, which may hold a step back for as long as a person likes, and have one that has failed done again. */
export interface Supervisor {
  run<T>(step: Step, body: () => Promise<T>): Promise<T>
  /** Stops the test within the step that is running. */
  pause(message: string | undefined): Promise<void>
}

const running = new AsyncLocalStorage<Step>()
const aside = new AsyncLocalStorage<true>()

/**
 * One attempt at one test, or one live session of the command line. Every action and assertion is a step of a scope.
 * A timed-out test's body runs on, so once a scope has ended it refuses further steps.
 */
export class Scope {
  readonly observers = new Set<StepObserver>()
  readonly guards = new Set<StepGuard>()
  /** Who is asked for a picture and a tree if the test fails. */
  readonly evidenceSources = new Set<EvidenceSource>()
  /** Assertions whose promise nobody has taken up yet. */
  readonly unawaited = new Set<{ title: string; site: CallSite }>()
  /** The scope of the test that is using this one's pages, and takes their steps for its own. */
  borrower: Scope | undefined
  /** The path of the spec that this scope's test is in. */
  specFile: string | undefined
  supervisor: Supervisor | undefined
  readonly #pending = new Set<Step>()
  readonly #cleanups: (() => void | Promise<void>)[] = []
  readonly #ending = new AbortController()

  constructor(
    /** The default time for one step, in milliseconds. */
    public timeout: number,
    /** The project's folder. */
    readonly root: string = process.cwd(),
  ) {}

  /** Aborted when the scope ends. */
  get signal(): AbortSignal {
    return this.#ending.signal
  }

  /** Steps that have begun and not yet ended. */
  get pending(): Step[] {
    return [...this.#pending]
  }

  /** The `signal` that the running step was given. */
  get stepSignal(): AbortSignal | undefined {
    return signalOf(running.getStore())
  }

  /** Whether the code that asks is part of a step that has not ended. */
  get isInStep(): boolean {
    const step = running.getStore()
    return step !== undefined && (this.borrower ?? this).#pending.has(step)
  }

  /** Runs `body` as a step whose errors point at the spec's line. Steps that it runs in turn are part of it. */
  async step<T>(
    title: string,
    body: () => T | Promise<T>,
    kind: Step['kind'] = 'action',
    site?: CallSite,
    subject?: object,
    guards: Iterable<StepGuard> = this.guards,
  ): Promise<T> {
    if (aside.getStore()) return body()
    if (this.borrower) return this.borrower.step(title, body, kind, site, subject, guards)
    const parent = running.getStore()
    if (parent && parent.kind !== 'group' && this.#pending.has(parent)) return body()
    const step: Step = { kind, title, site: site ?? new CallSite(), parent, subject, start: Date.now() }
    if (this.signal.aborted) throw step.site.blame(this.signal.reason as Error)

    this.#pending.add(step)
    try {
      for (const observer of this.observers) {
        // Unless it is held back, the body starts at once: a wait has to be listening before the spec's next line.
        const hold = observer.began?.(step)
        if (hold) await hold
      }
      const guarded = [...(kind === 'group' ? [] : guards)].reduce(
        (inner, guard) => (): Promise<T> => guard.around(step, inner),
        async (): Promise<T> => abortable(step, body),
      )
      const run = (): Promise<T> => running.run(step, guarded)
      return await (this.supervisor ? this.supervisor.run(step, run) : run())
    } catch (error) {
      if (kind !== 'group' && error instanceof Error) {
        redactor.error(error)
        step.site.blame(error)
      }
      step.error = error
      throw error
    } finally {
      step.duration = Date.now() - step.start
      this.#pending.delete(step)
      for (const observer of this.observers) await observer.ended?.(step)
    }
  }

  /** Runs what a person asks of a stopped test's pages. Its steps are not the test's, and nobody observes them. */
  aside<T>(body: () => T): T {
    return aside.run(true, body)
  }

  /** Call before a snapshot or a screenshot is written for later runs to compare with. */
  async beforeBaseline(): Promise<void> {
    for (const guard of this.guards) await guard.beforeBaseline()
  }

  /** Gives the report the pictures of the step that is running. */
  showComparison(comparison: Comparison): void {
    const step = running.getStore()
    if (step) step.comparison = comparison
  }

  /** Adds a remark to the step that is running, once. */
  note(text: string): void {
    const step = running.getStore()
    if (step && !step.notes?.includes(text)) (step.notes ??= []).push(text)
  }

  /** The time for a step that was given `options`. As in Playwright, 0 means no limit. Its `signal` ends it sooner. */
  timeoutOf(options?: { timeout?: number; signal?: AbortSignal }, fallback: number = this.timeout): number {
    if (options?.signal) obeySignal(running.getStore(), options.signal)
    const timeout = options?.timeout ?? fallback
    if (typeof timeout === 'number' && timeout >= 0) return Math.min(timeout || FOREVER, FOREVER)
    throw new RidealongError('InvalidArgument', `a timeout is a number of milliseconds, not ${String(timeout)}`)
  }

  /** Registers work for the end. The last registered runs first. */
  defer(cleanup: () => void | Promise<void>): void {
    this.#cleanups.push(cleanup)
  }

  /** Refuses further steps and runs every clean-up, even after one has thrown. */
  async end(): Promise<void> {
    const remedy = 'Await every step, and do not keep a page or a locator from one test to the next.'
    this.#ending.abort(new RidealongError('TestEnded', 'this step belongs to a test that has ended', remedy))
    const errors: unknown[] = []
    for (let cleanup = this.#cleanups.pop(); cleanup; cleanup = this.#cleanups.pop()) {
      try {
        await cleanup()
      } catch (error) {
        errors.push(error)
      }
    }
    if (errors.length > 0) throw errors[0]
  }
}
