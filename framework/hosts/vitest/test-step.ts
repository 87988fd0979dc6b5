import { AsyncLocalStorage } from 'node:async_hooks'
import { inspect } from 'node:util'
import type { Annotation } from '../../../reporter/model/model.ts'
import { checkOptionNames } from '../../core/options/arguments.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { CallSite } from '../../core/steps/call-site.ts'
import { timedOut } from '../../core/steps/waits.ts'
import { runningInfo, type TestInfo } from './test-info.ts'
import { runningSession } from './test-session.ts'

export interface TestStepOptions {
  /** In milliseconds. By default the step has as long as its test. */
  timeout?: number
  /** Shown after the title. */
  subtitle?: string
  /** Shown with the step in the report. */
  params?: Record<string, unknown>
  /** An error from inside points at this step's line. */
  box?: boolean
}

/** What the body of a `test.step()` is given. */
export interface TestStepInfo extends Pick<TestInfo, 'attach' | 'titlePath'> {
  /** They are shown with those of the test. */
  annotations: Annotation[]
  /** Ends the step here, if the condition holds or there is none. The test goes on. */
  skip(condition?: boolean, reason?: string): void
}

/** What a `test.step()` runs. */
export type StepBody<T> = (step: TestStepInfo) => T | Promise<T>

class StepSkipped extends Error {}

const titles = new AsyncLocalStorage<string[]>()

function infoOf(path: string[]): TestStepInfo {
  return {
    attach: (...args) => runningInfo().attach(...args),
    get annotations() {
      return runningInfo().annotations
    },
    get titlePath() {
      return [...runningInfo().titlePath, ...path]
    },
    skip(...args) {
      if (args.length === 0 || args[0]) throw new StepSkipped(args[1])
    },
  }
}

async function run<T>(title: string, body: StepBody<T>, options: TestStepOptions = {}): Promise<T> {
  checkOptionNames('test.step()', options, ['box', 'location', 'params', 'subtitle', 'timeout'])
  const { timeout, subtitle, params, box } = options
  const [site, scope, path] = [new CallSite(), runningSession()?.scope, [...(titles.getStore() ?? []), title]]
  const guarded = async (): Promise<T> => {
    let timer: NodeJS.Timeout | undefined
    const expiry = new Promise<never>((_resolve, reject) => {
      if (timeout) timer = setTimeout(() => reject(site.blame(timedOut(`the step "${title}"`, timeout))), timeout)
    })
    if (params) scope?.note(inspect(redactor.data(params)))
    try {
      return await Promise.race([titles.run(path, () => body(infoOf(path))), expiry])
    } catch (error) {
      if (!(error instanceof StepSkipped)) throw box && error instanceof Error ? site.blame(error) : error
      scope?.note(`Skipped. ${error.message}`.trim())
      return undefined as T
    } finally {
      clearTimeout(timer)
    }
  }
  return scope ? scope.step(subtitle ? `${title}: ${subtitle}` : title, guarded, 'group', site) : guarded()
}

export const step: typeof run & {
  /** Shows the step as skipped, and does not run it. */
  skip(title: string, body: StepBody<unknown>, options?: TestStepOptions): Promise<void>
} = Object.assign(run, { skip: (title: string) => run(title, (info) => info.skip()) })
