import type { JSX } from 'preact'
import type { Attempt, TestDetail } from '../model/model.ts'
import { culpritOf, describeAnswer, describePlace, isFailedRequest, shortUrl, siteOf } from '../model/wording.ts'
import { Diff } from './parts.tsx'
import { Source } from './source.tsx'

const MAX_CLUES = 3

/** What else went wrong on the way: often the real cause. */
function cluesOf(attempt: Attempt): [label: string, text: string][] {
  const culprit = attempt.steps[culpritOf(attempt)]
  const requests = attempt.requests.filter(isFailedRequest).slice(-MAX_CLUES)
  const pageErrors = attempt.logs.filter(({ level }) => level === 'pageerror').slice(-MAX_CLUES)
  return [
    ...(culprit?.outcome === 'unfinished' ? [['Still running', culprit.title] as [string, string]] : []),
    ...requests.map((request): [string, string] => {
      const line = `${request.method} ${shortUrl(request.url, siteOf(attempt))} ${describeAnswer(request)}`
      return ['Failed request', `${line}  ${request.response?.text?.replace(/\s+/g, ' ').slice(0, 200) ?? ''}`]
    }),
    ...pageErrors.map(({ text }): [string, string] => ['Page error', text.split('\n')[0]!]),
  ]
}

export function Failure({ attempt, sources }: { attempt: Attempt; sources: TestDetail['sources'] }): JSX.Element {
  const clues = cluesOf(attempt)
  return (
    <section class="failure" aria-label="Error">
      {attempt.errors.map(({ name, message, diff, stack }) => {
        const [summary, ...details] = message.split('\n')
        return (
          <div class="error">
            <pre class="message">
              <strong>
                <span class="kind">{name}:</span> {summary}
              </strong>
              {details.map((line) => `\n${line}`)}
            </pre>
            {diff && <Diff text={diff} />}
            {stack[0] && <Source place={stack[0]} sources={sources} reach={1} />}
            {stack.length > 1 && <p class="quiet">{stack.map(describePlace).join(' ← ')}</p>}
          </div>
        )
      })}
      {clues.length > 0 && (
        <dl class="clues">
          {clues.map(([label, text]) => (
            <>
              <dt>{label}</dt>
              <dd title={text}>{text}</dd>
            </>
          ))}
        </dl>
      )}
    </section>
  )
}
