import { dirname, resolve } from 'node:path'
import type { PNG } from 'pngjs'
import { assertionFailure, type MatcherCall } from '../../core/matchers/define.ts'
import { howToWrite, updateMode } from '../../core/matchers/snapshot-files.ts'
import { migrated } from '../../core/options/playwright-config.ts'
import { formatDuration, hasCode, RidealongError } from '../../shared/errors.ts'
import { Baseline, type Pictures, type ScreenshotName } from './baseline.ts'
import { compare, decodePng, PLAYWRIGHT_TOLERANCES, type Difference } from './compare.ts'
import { checkPictureOptions, MATCH_RULES, type MatchScreenshotOptions } from './options.ts'
import type { Pictured } from './pictured.ts'

interface Shot {
  bytes: Buffer
  image: PNG
}

/** One picture, and how it compares with the one before. */
interface Take extends Shot {
  steady: boolean
  change?: Difference
  /** There will be no other. */
  last: boolean
}

/** A slow picture, such as one of a long page, may use up the time. It still gets its chance to be steady. */
const MIN_TAKES = 3
/** Two pictures that follow each other more closely say little about whether the subject is at rest. */
const MIN_GAP_MS = 100

async function* takes(
  subject: Pictured,
  options: MatchScreenshotOptions,
  timeout: number,
): AsyncGenerator<Take, never> {
  const { threshold, maxDiffPixels, maxDiffPixelRatio, ignoreAntialiasing, ...picture } = options
  const tolerances = { threshold, maxDiffPixels, maxDiffPixelRatio, ignoreAntialiasing }
  const deadline = Date.now() + timeout
  let previous: Shot | undefined
  for (let count = 1; ; count++) {
    subject.scope.signal.throwIfAborted()
    const { png } = await subject.picture({ ...picture, timeout })
    const due = Date.now() + MIN_GAP_MS
    const image = previous?.bytes.equals(png) ? previous.image : decodePng(png)
    const change = previous && compare(previous.image, image, tolerances)
    const steady = change?.matches ?? false
    yield { bytes: png, image, steady, change, last: Date.now() >= deadline && (steady || count >= MIN_TAKES) }
    previous = { bytes: png, image }
    await new Promise((done) => setTimeout(done, due - Date.now()))
  }
}

/** What a Playwright config sets, over the rules by which its baselines were made. */
function usualOptions(): MatchScreenshotOptions {
  const { project, config } = migrated
  if (!project || !config) return {}
  const { pathTemplate: _template, type: _type, stylePath, ...own } = project.expect.toHaveScreenshot ?? {}
  checkPictureOptions('expect.toHaveScreenshot', own as MatchScreenshotOptions, MATCH_RULES)
  const styles = stylePath && [stylePath].flat().map((path) => resolve(dirname(config.configFile), path))
  return { ...PLAYWRIGHT_TOLERANCES, maskSecrets: false, ...own, stylePath: styles }
}

const RESTLESS = 'Mask what moves, or wait for it to end.'

export async function toMatchScreenshot(
  { subject, negate, title, state }: MatcherCall<Pictured>,
  first?: ScreenshotName | MatchScreenshotOptions,
  second?: MatchScreenshotOptions,
): Promise<void> {
  const named = typeof first !== 'object' || Array.isArray(first)
  const given = ((named ? second : first) ?? {}) as MatchScreenshotOptions
  checkPictureOptions('toMatchScreenshot()', given, MATCH_RULES)
  if (migrated.project?.ignoreSnapshots) return subject.scope.note('Not compared, because of `ignoreSnapshots`.')
  const options = { ...usualOptions(), ...given }
  const variants = [subject.variant, options.mode === 'dom' ? 'dom' : undefined]
  const baseline = new Baseline(state, subject.scope, named ? (first as ScreenshotName) : undefined, variants)
  const mode = negate ? 'none' : updateMode(state)
  const timeout = subject.scope.timeoutOf(options)
  const notMet = `${title} was not met within ${formatDuration(timeout)}`

  const expected = await baseline.read().catch((error: unknown) => {
    if (mode === 'all' && hasCode(error, 'CorruptBaseline')) return undefined
    throw error
  })
  if (!expected && negate) {
    throw new RidealongError('InvalidArgument', `.not.toMatchScreenshot() needs a baseline at ${baseline.place}`)
  }

  async function failure(summary: string, details: (string | undefined)[], pictures: Pictures): Promise<Error> {
    subject.scope.showComparison({ name: baseline.place, ...pictures })
    return assertionFailure(summary, [...details, ...(await baseline.leave(pictures))])
  }

  for await (const take of takes(subject, options, timeout)) {
    const outcome = expected && compare(expected.image, take.image, options)
    // A subject that is on its way somewhere differs from anything, so only a steady picture can differ for `.not`.
    if (negate ? take.steady && !outcome?.matches : outcome?.matches) return baseline.tidy()

    if (take.steady && (mode === 'all' || (mode === 'new' && !expected))) {
      await subject.scope.beforeBaseline()
      await Promise.all([baseline.write(take.bytes), baseline.tidy()])
      state.snapshotState[expected ? 'updated' : 'added'].increment(state.task?.id ?? '')
      return subject.scope.note(`The baseline ${baseline.place} was ${expected ? 'updated' : 'written'}.`)
    }
    if (!expected && mode === 'none' && (take.steady || take.last)) {
      const remedy = howToWrite(`Run the test on ${process.platform} without CI set, or with -u, and commit it.`)
      throw await failure(`${title} has no baseline at ${baseline.place}`, [remedy], { actual: take.bytes })
    }
    if (!take.last) continue

    const restless = take.steady ? undefined : `The picture keeps changing: ${take.change?.summary} ${RESTLESS}`
    const diff = (outcome ?? take.change)?.diff()
    const pictures = { expected: expected?.bytes, actual: take.bytes, diff }
    if (!outcome)
      throw await failure(`${title} found no steady picture within ${formatDuration(timeout)}`, [restless], pictures)
    if (negate) throw await failure(notMet, [restless ?? `It still matches ${baseline.place}.`], pictures)
    const remedy = restless ?? `If the change is wanted, run with -u to update ${baseline.place}.`
    throw await failure(notMet, [outcome.summary, remedy], pictures)
  }
}
