/** The file for each failure, and the job summary. Whatever comes from a test or a page is fenced or escaped. */
import { formatDuration } from '../../framework/shared/errors.ts'
import type { Attempt, ErrorRecord, Report, RequestRecord, TestDetail, TestSummary } from './model.ts'
import { ranAsSomeone } from './ran-as.ts'
import {
  counted,
  describeAnswer,
  describeCounts,
  describeMissingShards,
  describePlace,
  failedRequestsOf,
  describeTest,
  isAsset,
  isFailedRequest,
  lastFailedAttempt,
  STEP_MARKS,
  stepsToFailure,
} from './wording.ts'

const MAX_LINE = 240
/** Long lines count for more against a block's limit. */
const MEAN_LINE = 100
/** GitHub refuses a summary of more than 1 MiB. */
const MAX_SUMMARY_FAILURES = 30

function escape(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&|~#!$]/g, '\\$&')
}

function clip(text: string, maxLines: number): string {
  const lines = text.split('\n').map((line) => (line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line))
  let room = maxLines * MEAN_LINE
  const kept = lines.slice(0, maxLines).filter((line) => (room -= line.length) >= 0)
  const rest = lines.length - kept.length
  return [...kept, ...(rest > 0 ? [`… ${counted(rest, 'more line')}`] : [])].join('\n')
}

function fenced(text: string, language: string, maxLines: number): string {
  const content = clip(text, maxLines).replace(/(?![\t\n\r])\p{Cc}/gu, '\ufffd')
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${content}\n${fence}`
}

function errorBlocks({ name, message, diff }: ErrorRecord): string[] {
  return [fenced(`${name}: ${message}`, 'text', 30), ...(diff ? [fenced(diff, 'diff', 40)] : [])]
}

function sourceBlocks({ stack: [place] }: ErrorRecord, sources: TestDetail['sources']): string[] {
  const lines = Object.entries((place && sources[place.file]) ?? {})
  const near = lines.filter(([at]) => Math.abs(Number(at) - (place?.line ?? 0)) <= 2)
  const shown = near.map(([at, text]) => `${Number(at) === place?.line ? '>' : ' '} ${at.padStart(3)} | ${text}`)
  return place && shown.length > 0 ? [`At ${escape(describePlace(place))}:`, fenced(shown.join('\n'), 'ts', 12)] : []
}

function stepLines(attempt: Attempt, count: number): string {
  const { omitted, steps } = stepsToFailure(attempt, count)
  const lines = steps.map(({ depth, outcome, title, duration, place }) => {
    const facts = [formatDuration(duration), place && describePlace(place)].filter(Boolean).join(', ')
    return `${'  '.repeat(depth)}${STEP_MARKS[outcome]} ${title.slice(0, 160).replace(/\s+/g, ' ')} (${facts})`
  })
  return [...(omitted ? [`… ${counted(omitted, 'earlier step')}`] : []), ...lines].join('\n')
}

function requestLines(request: RequestRecord): string[] {
  const { method, url, body, response, messages = [] } = request
  const oneLine = (label: string, text: string | undefined): string[] =>
    text ? [`    ${label}: ${text.replace(/\s+/g, ' ')}`] : []
  return [
    `${method} ${url} ${describeAnswer(request)}`,
    ...(isFailedRequest(request) ? [...oneLine('sent', body?.text), ...oneLine('received', response?.text)] : []),
    ...messages.slice(-3).flatMap(({ label, data }) => oneLine(label, data.text ?? data.note)),
  ]
}

function trafficLines(attempt: Attempt): string {
  const { requests } = attempt
  const kept = new Set([...failedRequestsOf(attempt, 8), ...requests.filter((one) => !isAsset(one)).slice(-12)])
  return requests.flatMap((request) => (kept.has(request) ? requestLines(request) : [])).join('\n')
}

function section(title: string, text: string | undefined, language: string, maxLines: number): string[] {
  return text ? [`## ${title}`, fenced(text, language, maxLines)] : []
}

/** Short enough to paste into a ticket or to hand to a coding agent. Its links to pictures work from `failures/` alone. */
export function failureMarkdown(
  test: TestSummary,
  { sources, attempts }: TestDetail,
  attempt: Attempt,
  { links = true } = {},
): string {
  const failures = attempts.filter(({ errors }) => errors.length > 0).length
  const tries = attempts.length > 1 ? ` in ${failures} of ${attempts.length} attempts` : ''
  const who = ranAsSomeone([attempt])
  const complaints = attempt.logs.filter(({ level }) => /error|warn|assert/.test(level)).slice(-10)
  const comparisons = attempt.steps.flatMap(({ comparison }) => comparison ?? [])
  const blocks = [
    `# ${escape(describeTest(test).slice(0, MAX_LINE))}`,
    `${escape(describePlace(test.place))} failed${tries}.${who ? ` It ran as ${escape(who)}.` : ''}`,
    '## Error',
    ...attempt.errors.slice(0, 3).flatMap((error) => [...errorBlocks(error), ...sourceBlocks(error, sources)]),
    ...comparisons.slice(-3).map(({ name, expected, actual, diff }) => {
      const pictures = Object.entries({ expected, actual, diff }).flatMap(([kind, id]) =>
        id ? `[${kind}](../files/${id})` : [],
      )
      return `Screenshot ${escape(name)}: ${links ? pictures.join(', ') : 'the pictures are in the report.'}`
    }),
    ...section('Steps', stepLines(attempt, 20), 'text', 50),
    ...section('Traffic', trafficLines(attempt), 'text', 50),
    ...section('Console', complaints.map(({ level, text }) => clip(`${level}: ${text}`, 4)).join('\n'), 'text', 40),
    ...attempt.sights.flatMap(({ label, picture, tree, notes }) => [
      '## Tree',
      `At the failure, of ${escape(label)}`,
      ...notes.map(escape),
      ...(tree ? [fenced(tree, 'yaml', 100)] : []),
      ...(picture && links ? [`![Screenshot](../files/${picture})`] : []),
    ]),
  ]
  return `${blocks.join('\n\n')}\n`
}

export function jobSummary(
  { tests, duration, browsers, missingShards = [] }: Report,
  shard: string | undefined,
): string {
  const troubled = tests.filter(({ summary }) => summary.outcome === 'failed' || summary.outcome === 'flaky')
  troubled.sort((a, b) => a.summary.outcome.localeCompare(b.summary.outcome))
  const rest = troubled.length - MAX_SUMMARY_FAILURES
  const blocks = [
    `## Ridealong${shard ? `, shard ${shard}` : ''}: ${describeCounts(tests.map(({ summary }) => summary))}`,
    ...(missingShards.length > 0 ? [`**Incomplete: ${describeMissingShards(missingShards)}.**`] : []),
    escape([formatDuration(duration), ...browsers].join(' · ')),
    ...troubled.slice(0, MAX_SUMMARY_FAILURES).flatMap(({ summary, detail }) => {
      const attempt = lastFailedAttempt(detail.attempts)
      const steps = attempt && stepLines(attempt, 8)
      return [
        `### ${summary.outcome === 'failed' ? 'Failed' : 'Flaky'}: ${escape(describeTest(summary).slice(0, 300))}`,
        escape(describePlace(summary.place)),
        ...(attempt?.errors.slice(0, 1).flatMap(errorBlocks) ?? []),
        ...(steps ? ['<details><summary>Last steps</summary>', fenced(steps, 'text', 25), '</details>'] : []),
      ]
    }),
    ...(rest > 0 ? [`The report has ${rest} more.`] : []),
  ]
  return `${blocks.join('\n\n')}\n\n`
}
