import type { RunnerTestCase } from 'vitest'
import type { TraceMode } from '../../framework/core/options/options.ts'
import type { Scope } from '../../framework/core/steps/scope.ts'
import type { TestSession } from '../../framework/fixtures/page/browser.ts'
import type { SourceFiles } from '../model/source-files.ts'
import { Assets } from './assets.ts'
import { AttemptRecorder } from './attempt.ts'
import { recordings, type Recording } from './recordings.ts'
import { Tracer } from './tracer.ts'
import { patienceOf } from './views.ts'

class TestRecording implements Recording {
  readonly attempts: AttemptRecorder[] = []

  log(stream: 'stdout' | 'stderr', text: string): void {
    this.attempts.at(-1)?.log('spec', stream === 'stderr' ? 'error' : 'log', text)
  }

  deliver(sources: SourceFiles): ReturnType<Recording['deliver']> {
    const assets = new Assets()
    const attempts = this.attempts.map((attempt) => attempt.toRecord(sources, assets))
    return {
      attempts,
      assets: assets.all,
      browsers: [...new Set(this.attempts.flatMap(({ browsers }) => [...browsers]))],
    }
  }
}

function tracerFor(mode: TraceMode, retry: number, scope: Scope): Tracer | undefined {
  if (mode === false || mode === 'off' || (mode === 'on-first-retry' && retry !== 1)) return undefined
  return new Tracer(mode !== 'retain-on-failure', patienceOf(scope))
}

/** Starts recording an attempt at `task`. It reaches the report with the test's result. */
export function recordAttempt(task: Readonly<RunnerTestCase>, session: TestSession, trace: TraceMode): AttemptRecorder {
  const recording = (recordings.get(task.id) as TestRecording | undefined) ?? new TestRecording()
  recordings.set(task.id, recording)
  const attempt = new AttemptRecorder(task, session, tracerFor(trace, task.result?.retryCount ?? 0, session.scope))
  recording.attempts.push(attempt)
  return attempt
}
