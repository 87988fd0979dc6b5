import { expect, test } from 'vitest'
import { madeUpTest } from '../specs/report/made-up-report.ts'
import { failureMarkdown, jobSummary } from './model/markdown.ts'
import { Sources } from './sources.ts'
import { Terminal } from './terminal.ts'

function failureSaying(text: string) {
  const entry = madeUpTest(
    1,
    { titles: [text], outcome: 'failed' },
    {
      errors: [{ name: 'Error', message: text, stack: [] }],
      steps: [{ kind: 'action', title: text, depth: 0, start: 0, duration: 1, outcome: 'failed' }],
      requests: [{ start: 0, type: 'fetch', method: 'GET', url: text, status: 500, response: { text } }],
      logs: [{ time: 0, from: 'page', level: 'pageerror', text }],
      sights: [{ label: text, tree: text, notes: [] }],
    },
  )
  return {
    ...entry,
    report: { start: 0, duration: 1, browsers: [], interrupted: false, tests: [entry], assets: new Map() },
  }
}

test('a page’s text cannot leave its fence, or become a link or a tag', () => {
  const { summary, detail, report } = failureSaying('x\n```\n![a](https://a.test/b) <img src=x>\n# Heading')
  for (const markdown of [failureMarkdown(summary, detail, detail.attempts[0]!), jobSummary(report, undefined)]) {
    const outside = markdown.replace(/^(`{3,})\w+\n[^]*?\n\1$/gm, '')
    expect(outside).toContain('\\!\\[a\\](https://a.test/b) \\<img src=x\\>')
    expect(outside).not.toMatch(/(?<!\\)(?:`|\[a|<img)|^# Heading/m)
  }
})

test('a page’s text cannot command the terminal, or GitHub through a line of its own', () => {
  const { report } = failureSaying('x\u001b]0;title\u0007\r\n::error::forged')
  const lines = new Terminal(false).failures(report, 'report')
  expect(lines.filter((line) => line.includes('title'))).toHaveLength(5)
  expect(lines.join('')).not.toMatch(/\p{Cc}/u)
})

test('the Markdown stays short, however long the test was', () => {
  const { summary, detail } = failureSaying('a long line '.repeat(40).concat('\n').repeat(100))
  const attempt = detail.attempts[0]!
  const sights = [{ label: 'page', tree: '- listitem\n'.repeat(5000), notes: [] }]
  const long = { ...attempt, sights, steps: Array.from({ length: 500 }, () => attempt.steps[0]!) }
  expect(failureMarkdown(summary, detail, long).length).toBeLessThan(20_000)
})

test('source keeps its lines when a secret spans several, and loses its strings when it is not the file that ran', () => {
  const sources = new Sources()
  const text = "fill(`one\ntwo`)\nclick('Go')"
  sources.note('/project', { file: 'a.ts', length: text.length, spans: [[6, 13]] })
  expect(sources.clean('/project/a.ts', text)).toBe("fill(`[redacted]\n`)\nclick('Go')")
  expect(sources.clean('/project/a.ts', "\nfill('secret')")).toBe("\nfill('[redacted]')")
})
