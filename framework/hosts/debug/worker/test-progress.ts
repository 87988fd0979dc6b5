/** How far one test, or one suite's hook, has come. */
import type { RunnerTask } from 'vitest'
import type { PanelStep } from '../../../../reporter/model/panel.ts'
import type { Step } from '../../../core/steps/scope.ts'
import { TARGET, Target } from '../../../driver/tab/target.ts'
import type { Page } from '../../../fixtures/page/page.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { lineage, stateOf } from '../../vitest/suite-settings.ts'
import { declarations } from '../../vitest/test-state.ts'
import { atEndOfTest, beforeStatement, type Insertion } from '../source/insertion.ts'
import type { Frame, LoadedFiles } from '../source/loaded-files.ts'

/** It has to be listening before the spec's next line, so the test never stops before one. */
export function isWait({ title }: Step): boolean {
  return title.startsWith('wait for ')
}

export function isPause({ title }: Step): boolean {
  return title.startsWith('pause ')
}

function testsIn(task: RunnerTask): RunnerTask[] {
  return task.type === 'test' ? [task] : task.tasks.flatMap(testsIn)
}

export class TestProgress {
  readonly start: number = Date.now()
  /** Those that the user's code has asked for. */
  readonly steps: Map<Step, PanelStep['state']> = new Map()

  constructor(
    readonly task: RunnerTask,
    private readonly files: LoadedFiles,
  ) {}

  get title(): string {
    const names = lineage(this.task).map(({ name }) => name)
    return (names.length > 1 ? names.slice(1) : names).filter(Boolean).join(' › ')
  }

  /** The tests that Rerun runs: this one, or all of its serial suite, and those after it. */
  get again(): string[] {
    const [first] = testsIn(lineage(this.task).find((suite) => stateOf(suite).serial) ?? this.task)
    const all = testsIn(this.task.file)
    return all.slice(all.indexOf(first!)).flatMap(({ id, mode }) => (mode === 'run' ? id : []))
  }

  get fixturePage(): Page | undefined {
    return this.task.type === 'test' ? (this.task.context as { page?: Page }).page : undefined
  }

  /** Whether a step is under way, so that one which begins now is a listener's or a route's, and not the next. */
  get isBusy(): boolean {
    return [...this.steps].some(([step, state]) => state === 'running' && step.kind !== 'group' && !isWait(step))
  }

  /** Of `pages`, that of the latest step which had one. */
  currentPage(pages: Page[], step?: Step): Page | undefined {
    const target = [...this.steps.keys(), step].findLast((it) => it?.subject instanceof Target)?.subject as
      | Target
      | undefined
    return pages.find((page) => page[TARGET].tab === target?.tab) ?? pages.at(-1)
  }

  /** The frames of the step that came before `step`. */
  framesBefore(step: Step): Frame[] {
    const steps = [...this.steps.keys()]
    const previous = steps.slice(0, steps.indexOf(step)).findLast(({ kind }) => kind !== 'group')
    return previous ? this.files.framesOf(previous.site) : []
  }

  /** The closing line of the test. */
  get end(): Insertion | undefined {
    const site = declarations.get(this.task)?.site
    const [frame] = site ? this.files.framesOf(site) : []
    return frame && atEndOfTest(frame.file, frame.offset)
  }

  /** Where steps go that are recorded before the one with these frames: before its statement in the test. */
  placeBefore(frames: Frame[], step?: Step): Insertion {
    const places = frames.map(({ file, offset }) => beforeStatement(file, offset))
    const at = places.findIndex((place) => place?.test)
    const { file, offset } = frames[at] ?? {}
    const isMidway = at > 0 && step && this.framesBefore(step).some((it) => it.file === file && it.offset === offset)
    if (at >= 0 && !isMidway) return places[at]!
    throw new RidealongError(
      'InvalidArgument',
      isMidway
        ? 'the test is in the middle of a call, and steps go between its own lines'
        : 'this is no line of a test',
      'Step to the next line of the test, and press Record there.',
    )
  }
}
