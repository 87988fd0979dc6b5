/** What is printed after Vitest's own account of a failure. */
import { styleText } from 'node:util'
import { formatDuration } from '../framework/shared/errors.ts'
import type { Attempt, Report, StepRecord } from './model/model.ts'
import { ranAs, ranAsSomeone, VISITOR } from './model/ran-as.ts'
import {
  counted,
  describeAnswer,
  describePlace,
  describeTest,
  failedRequestsOf,
  lastFailedAttempt,
  shortUrl,
  siteOf,
  STEP_MARKS,
  stepsToFailure,
} from './model/wording.ts'

type Style = Parameters<typeof styleText>[0]

const MAX_FAILURES = 10
const MAX_LINES = 5
const STEP_STYLES: Record<StepRecord['outcome'], Style> = { passed: 'green', failed: 'red', unfinished: 'yellow' }

export class Terminal {
  constructor(private readonly colours: boolean) {}

  #paint(style: Style, text: string): string {
    return this.colours ? styleText(style, text, { validateStream: false }) : text
  }

  /** A line in the form of Vitest's own summary. */
  line(label: string, text: string): string {
    return `${this.#paint('dim', label.padStart(11))}  ${printable(text, Infinity)}`
  }

  /** `folder` is where the report is, if it could be written. */
  failures({ tests }: Report, folder: string | undefined): string[] {
    const failed = tests.flatMap(({ summary, detail }) => {
      const attempt = summary.outcome === 'failed' && lastFailedAttempt(detail.attempts)
      return attempt && attempt.steps.length > 0 ? { summary, detail, attempt } : []
    })
    const blocks = failed.slice(0, MAX_FAILURES).flatMap(({ summary, detail, attempt }) => [
      `${this.#paint('red', ' ×')} ${this.#paint('bold', printable(describeTest(summary)))} ${this.#paint('dim', describePlace(summary.place))}`,
      ...this.#rows(
        'Ran as',
        [ranAsSomeone([attempt]) ?? []].flat().map((who) => printable(who)),
      ),
      ...this.#rows('Last steps', this.#steps(attempt, summary.place.file)),
      ...this.#rows('Failed request', failedRequests(attempt)),
      ...this.#rows(
        'Page error',
        attempt.logs.filter(({ level }) => level === 'pageerror').map(({ text }) => printable(text.split('\n')[0]!)),
      ),
      ...this.#rows(
        'At',
        attempt.sights.map(({ label }) => printable(label)),
      ),
      ...this.#rows('Details', folder && detail.markdown ? [`${folder}/${detail.markdown.path}`] : []),
      '',
    ])
    const rest = failed.length - MAX_FAILURES
    return rest > 0 ? [...blocks, ` The report has ${counted(rest, 'more failure')}.`, ''] : blocks
  }

  /** A line for each user, most tests first. The tests of all but that first one are named. */
  users({ tests }: Report): string[] {
    const groups = new Map<string, string[]>()
    for (const { summary, detail } of tests) {
      const who = ranAs(detail.attempts)
      if (who) groups.set(who, [...(groups.get(who) ?? []), describeTest(summary)])
    }
    if (groups.size === 1 && groups.has(VISITOR)) return []
    return [...groups]
      .sort(([, a], [, b]) => b.length - a.length)
      .flatMap(([who, titles], place) => {
        const named = place === 0 ? [] : titles.slice(0, MAX_LINES).map((title) => printable(title))
        if (place > 0 && titles.length > MAX_LINES) named.push(`and ${titles.length - MAX_LINES} more`)
        return [
          this.line(place === 0 ? 'Ran as' : '', `${who}: ${counted(titles.length, 'test')}`),
          ...named.map((title) => this.#paint('dim', this.line('', `  ${title}`))),
        ]
      })
  }

  #steps(attempt: Attempt, spec: string): string[] {
    return stepsToFailure(attempt, MAX_LINES).steps.map(({ outcome, depth, title, duration, place }) => {
      const where = place && (place.file === spec ? `line ${place.line}` : describePlace(place))
      const facts = [where, formatDuration(duration)].filter(Boolean).join(', ')
      return `${'  '.repeat(depth)}${this.#paint(STEP_STYLES[outcome], STEP_MARKS[outcome])} ${printable(title)} ${this.#paint('dim', `(${facts})`)}`
    })
  }

  #rows(label: string, rows: string[]): string[] {
    return rows.slice(-MAX_LINES).map((row, i) => `${this.#paint('dim', (i === 0 ? label : '').padStart(16))}  ${row}`)
  }
}

function failedRequests(attempt: Attempt): string[] {
  return failedRequestsOf(attempt, MAX_LINES).map(
    (request) =>
      `${printable(`${request.method} ${shortUrl(request.url, siteOf(attempt))}`)} ${printable(describeAnswer(request))}`,
  )
}

/** One line that a terminal shows and does not obey. A page chooses some of this text. */
function printable(text: string, limit = 160): string {
  const line = text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ')
  return line.length > limit ? `${line.slice(0, limit)}…` : line
}
