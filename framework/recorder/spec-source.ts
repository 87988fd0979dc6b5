import { RidealongError } from '../shared/errors.ts'
import type { RecordedEvent } from '../shared/protocol/recording.ts'
import { normalizeSpace, quote } from '../shared/text-pattern.ts'
import { secretLabel } from './redact-event.ts'
import { SecretLabels } from './secret-labels.ts'
import { bodyOf } from './source/body.ts'
import { layOut, preferredQuotes } from './source/layout.ts'
import { objectSource } from './source/literals.ts'
import { Script, type SpecFile, type SpecOptions } from './source/script.ts'
import { createdNames } from './steps/created-names.ts'
import { mergeSteps, type Merged } from './steps/merge.ts'
import { markOutsideClicks } from './steps/outside-clicks.ts'
import type { SpecStep } from './steps/step.ts'

export type { SpecOptions }

export interface Spec {
  title: string
  source: string
  /** What the spec reads from the folder beside it. */
  files: SpecFile[]
  steps: number
  assertions: number
  /** The environment variable for each secret field's label. */
  secrets: Map<string, string>
  /** What could not be written, or will not last. */
  warnings: string[]
  /** The line of each step's action. */
  lines: Map<SpecStep, number>
}

const FIXTURES = ['page', 'context', 'net', 'scene', 'mac', 'replay']
/** A test that may need longer than the plugin's default gets a limit of its own. */
const DEFAULT_TEST_MS = 30_000
const STEP_MS = 1000

function titleFrom(steps: SpecStep[], app: string | undefined): string {
  const [url] = steps.flatMap(({ action }) =>
    action.do === 'goto' && URL.canParse(action.url) ? new URL(action.url) : [],
  )
  const place = app ?? (url && (url.pathname.length > 1 ? url.pathname : url.hostname))
  return place ? `the flow recorded on ${place}` : 'the recorded flow'
}

/** Keys that were harmless one by one may spell a secret once they are joined. */
function hideJoinedSecrets(steps: SpecStep[]): void {
  const labels = new SecretLabels(new Set(steps.flatMap(({ action }) => ('secret' in action && action.secret) || [])))
  for (const step of steps) {
    const { action, query } = step
    if ((action.do !== 'fill' && action.do !== 'type') || action.secret !== undefined) continue
    const name = secretLabel(action, query)
    if (name !== undefined) step.action = { ...action, text: '', secret: labels.labelFor(name, action.text) }
  }
}

export function stepsOf(events: RecordedEvent[]): Merged {
  const merged = mergeSteps(events)
  const { steps } = merged
  if (steps.length === 0) {
    throw new RidealongError(
      'InvalidRecording',
      'the recording has no steps',
      events.find((event) => event.type === 'note')?.text ?? 'Record again, and use the page meanwhile.',
    )
  }
  hideJoinedSecrets(steps)
  markOutsideClicks(steps, events)
  return merged
}

/** Writes the test that repeats what the events show, and asserts what each step caused. `merged` may hold findings. */
export async function specFrom(
  events: RecordedEvent[],
  options: SpecOptions = {},
  merged = stepsOf(events),
): Promise<Spec> {
  const { steps } = merged
  const start = events.find((event) => event.type === 'start')
  const title = normalizeSpace(options.title ?? start?.title ?? '') || titleFrom(steps, start?.app)
  const draft = new Script(options)
  bodyOf(merged, draft)
  const script = new Script(options, draft)
  script.declareNames(createdNames(steps, events))
  const opening: string[] = []
  if (options.offline) {
    opening.push(
      '// The site as it was recorded. Without the next line, the test runs against the real one.',
      `await ${script.use('net')}.replayHar(${script.path(options.offline)})`,
    )
  }
  if (start?.app !== undefined) {
    // The person had it in front, and in the background it may drop keys.
    opening.push(`const app = await ${script.use('mac')}.launch(${quote(start.app)})`, 'await app.activate()')
  }
  const { statements: body, actions } = bodyOf(merged, script)
  const statements = [...script.preamble, ...(script.preamble.length > 0 ? [''] : []), ...opening, ...body]

  const fixtures = FIXTURES.filter((name) => script.fixtures.has(name)).join(', ')
  const needed = steps.length * Math.max(STEP_MS, (options.timeout ?? 0) / 2) + script.waits
  const limit = needed > DEFAULT_TEST_MS ? `, ${Math.ceil(needed / DEFAULT_TEST_MS) * DEFAULT_TEST_MS}` : ''
  const folder = quote(encodeURI(options.filesFolder ?? 'files').replace(/[#?:]/g, encodeURIComponent))
  const head = [
    ...(script.readsFiles ? ["import { join } from 'node:path'", "import { fileURLToPath } from 'node:url'"] : []),
    `import { ${script.fixtures.has('expect') ? 'expect, ' : ''}test } from 'ridealong'`,
    '',
    ...(script.readsFiles ? [`const files = fileURLToPath(new URL(${folder}, import.meta.url))`, ''] : []),
    ...(options.replay
      ? [
          '// RIDEALONG_REPLAY=off runs it against the real site, and RIDEALONG_REPLAY=record renews its archive.',
          `test.use(${objectSource({ replay: quote(options.replay), baseURL: options.setsBaseURL ? options.baseURL && quote(options.baseURL) : undefined })})`,
          '',
        ]
      : []),
    `test(${await preferredQuotes(quote(title))}, async ({ ${fixtures} }) => {`,
  ]
  const laidOut = await layOut(statements)
  const source = [...head, ...laidOut, `}${limit})`, ''].join('\n')
  const starts = [head.length + 1]
  for (const statement of laidOut) starts.push(starts.at(-1)! + statement.split('\n').length)

  return {
    title,
    source,
    files: script.files,
    steps: steps.filter(({ action }) => action.do !== 'assert').length,
    assertions: statements.filter((statement) => /^(?:await )?(?:expect|\w+\.waitForURL)\(/.test(statement)).length,
    secrets: script.secrets,
    warnings: [...script.warnings],
    lines: new Map([...actions].map(([step, index]) => [step, starts[statements.length - body.length + index]!])),
  }
}
