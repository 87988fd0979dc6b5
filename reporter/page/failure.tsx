import type { JSX } from 'preact'
import type { Attempt, TestDetail } from '../model/model.ts'
import { culpritOf, describeAnswer, describePlace, failedRequestsOf, shortUrl, siteOf } from '../model/wording.ts'
import { Diff } from './parts.tsx'
import { Source } from './source.tsx'

const MAX_CLUES = 3

interface Clue {
  label: string
  text: string
  /** Its place among the attempt's requests. */
  request?: number
}

/** What else went wrong on the way: often the real cause. */
function cluesOf(attempt: Attempt): Clue[] {
  const culprit = attempt.steps[culpritOf(attempt)]
  const pageErrors = attempt.logs.filter(({ level }) => level === 'pageerror').slice(-MAX_CLUES)
  return [
    ...(culprit?.outcome === 'unfinished' ? [{ label: 'Still running', text: culprit.title }] : []),
    ...failedRequestsOf(attempt, MAX_CLUES).map((request) => {
      const line = `${request.method} ${shortUrl(request.url, siteOf(attempt))} ${describeAnswer(request)}`
      const text = `${line}  ${request.response?.text?.replace(/\s+/g, ' ').slice(0, 200) ?? ''}`
      return { label: 'Failed request', text, request: attempt.requests.indexOf(request) }
    }),
    ...pageErrors.map(({ text }) => ({ label: 'Page error', text: text.split('\n')[0]! })),
  ]
}

interface Props {
  attempt: Attempt
  sources: TestDetail['sources']
  onRequest: (index: number) => void
}

export function Failure({ attempt, sources, onRequest }: Props): JSX.Element {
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
          {clues.map(({ label, text, request }) => (
            <>
              <dt>{label}</dt>
              <dd title={text}>
                {request === undefined ? (
                  text
                ) : (
                  <button type="button" onClick={() => onRequest(request)}>
                    {text}
                  </button>
                )}
              </dd>
            </>
          ))}
        </dl>
      )}
    </section>
  )
}
