/** Writes the report's folder. A page opened from disk may not fetch, so what it loads later comes as scripts. */
import { createHash, randomUUID } from 'node:crypto'
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { builtFile } from '../framework/core/files/package-files.ts'
import type { Report, RunSummary, TestDetail } from './model/model.ts'
import { describeAnswer, describeCounts, isAsset, isFailedRequest } from './model/wording.ts'

/** Characters of tests' details in `index.html`. The rest go to files of their own, so that it opens at once. */
const INLINE_BUDGET = 8_000_000
const ASSET_ID = /^[\da-f]+\.(?:png|webm|js)$/

/** Characters that a search reads of one error, and of one test's requests. */
const SEARCHED = 4000

function searchTextOf({ attempts }: TestDetail): string {
  const errors = attempts.flatMap((attempt) => attempt.errors.flatMap(({ message, diff = '' }) => [message, diff]))
  const requests = attempts.flatMap((attempt) => attempt.requests).filter((it) => !isAsset(it) || isFailedRequest(it))
  const lines = requests
    .sort((a, b) => Number(isFailedRequest(b)) - Number(isFailedRequest(a)))
    .map((request) => `${request.method} ${request.url.slice(0, 300)} ${describeAnswer(request)}`)
  const pages = attempts.flatMap(({ sights }) => sights.map(({ label }) => label))
  const thrown = attempts.flatMap(({ logs }) => logs.flatMap(({ level, text }) => (level === 'pageerror' ? text : [])))
  const texts = [...errors, thrown.join('\n'), [...new Set([...pages, ...lines])].join('\n')]
  return [...new Set(texts)].map((text) => text.slice(0, SEARCHED)).join('\n')
}

function dataBlock(id: string, json: string): string {
  return `<script type="application/json" id="data:${id}">${json.replaceAll('<', '\\u003c')}</script>`
}

function lateScript(id: string, text: string): string {
  return `ridealongLoaded(${JSON.stringify(id)}, ${JSON.stringify(text)})\n`
}

function pageOf(run: RunSummary, blocks: string[]): string {
  const script = readFileSync(builtFile('report/page.js'), 'utf8')
  const hash = createHash('sha256').update(script).digest('base64')
  const policy = [
    "default-src 'none'",
    `script-src 'self' file: 'sha256-${hash}'`,
    "img-src 'self' file: data:",
    "media-src 'self' file:",
    "style-src 'unsafe-inline'",
    'font-src data:',
    "form-action 'none'",
    "base-uri 'none'",
  ]
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ridealong: ${describeCounts(run.tests)}</title>
<link rel="icon" href="data:,">
<style>${readFileSync(builtFile('report/page.css'), 'utf8')}</style>
<body>
<div id="app"></div>
${[dataBlock('run', JSON.stringify(run)), ...blocks].join('\n')}
<script>${script}</script>
</html>
`
}

function writeInto(folder: string, { tests, assets, ...run }: Report): void {
  for (const name of ['files', 'failures']) mkdirSync(join(folder, name), { recursive: true })
  for (const [id, content] of assets) {
    // An id is read from a blob, and becomes a path.
    if (!ASSET_ID.test(id)) continue
    writeFileSync(
      join(folder, 'files', id),
      id.endsWith('.js') ? lateScript(id, content) : Buffer.from(content, 'base64'),
    )
  }

  const blocks: string[] = []
  let room = INLINE_BUDGET
  const failuresFirst = tests.toSorted((a, b) => Number(!a.detail.markdown) - Number(!b.detail.markdown))
  for (const { summary, detail } of failuresFirst) {
    if (detail.markdown) writeFileSync(join(folder, detail.markdown.path), detail.markdown.text)
    const [id, json] = [`${summary.id}.js`, JSON.stringify(detail)]
    if ((room -= json.length) >= 0) blocks.push(dataBlock(id, json))
    else writeFileSync(join(folder, 'files', id), lateScript(id, json))
  }
  copyFileSync(builtFile('report/NOTICES.txt'), join(folder, 'files/NOTICES.txt'))
  const summaries = tests.map(({ summary, detail }) => ({ ...summary, searchText: searchTextOf(detail) }))
  writeFileSync(join(folder, 'index.html'), pageOf({ ...run, tests: summaries }, blocks))
}

/** Replaces `folder`. If that fails there is no report, rather than an old one or half of one. */
export function writeReport(folder: string, report: Report): void {
  const draft = `${folder}.${randomUUID()}.tmp`
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 2 })
  remove(folder)
  try {
    writeInto(draft, report)
    // Another run in this project may have finished meanwhile.
    remove(folder)
    renameSync(draft, folder)
  } finally {
    remove(draft)
  }
}
