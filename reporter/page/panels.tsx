/** What stands beside the timeline: the whole test, or one step. */
import type { JSX } from 'preact'
import { diffTrees, renderDiff } from '../../framework/shared/tree/diff.ts'
import type { Attempt, LogRecord, FailureView, TestDetail, View } from '../model/model.ts'
import { culpritOf, describePlace, isCause, siteOf } from '../model/wording.ts'
import { Comparison } from './comparison.tsx'
import { fileUrl, load, useLoaded } from './data.ts'
import { Diff, Section } from './parts.tsx'
import { Source } from './source.tsx'
import { TraceView } from './trace-view.tsx'
import { Traffic, type Wanted } from './traffic.tsx'

function Screenshot({ label, picture, notes }: FailureView): JSX.Element {
  return (
    <Section title="At the failure">
      <figure class="window">
        <figcaption title={label}>{label}</figcaption>
        {picture && (
          <a href={fileUrl(picture)} target="_blank">
            <img src={fileUrl(picture)} alt="Screenshot at the failure" />
          </a>
        )}
        {notes.map((note) => (
          <p class="empty">{note}</p>
        ))}
      </figure>
    </Section>
  )
}

function Trees({ sights }: { sights: FailureView[] }): JSX.Element {
  return (
    <>
      {sights.map(
        ({ tree, label }) =>
          tree && (
            <Section title="Tree" aside={sights.length > 1 && <span class="quiet">{label}</span>}>
              <pre class="code tall" tabIndex={0}>
                {tree}
              </pre>
            </Section>
          ),
      )}
    </>
  )
}

function Console({ logs, since }: { logs: LogRecord[]; since?: string }): JSX.Element | null {
  if (logs.length === 0) return null
  return (
    <Section title="Console" aside={since && <span class="quiet">{since}</span>}>
      <ul class="rows logs">
        {logs.map(({ from, level, text }) => (
          <li class={/error|assert/.test(level) ? 'bad' : /warn/.test(level) ? 'warn' : undefined}>
            <span class="level">{from === 'spec' ? 'spec' : level === 'pageerror' ? 'uncaught' : level}</span>
            <pre>{text}</pre>
          </li>
        ))}
      </ul>
    </Section>
  )
}

function TreeChanges({ from, to }: { from: View | undefined; to: View }): JSX.Element {
  const { value, problem } = useLoaded(`${from?.tree} ${to.tree}`, async () => {
    const [before, after] = await Promise.all([from ? load(from.tree) : '', load(to.tree)])
    return renderDiff(diffTrees(before, after))
  })
  return (
    <Section title="Tree changes">
      {value ? <Diff text={value} /> : <p class="quiet">{problem ?? (value === '' && 'None.')}</p>}
    </Section>
  )
}

export function Overview({ attempt, wanted }: { attempt: Attempt; wanted?: Wanted }): JSX.Element {
  const { steps, sights, requests, logs, notes } = attempt
  const last = steps.findLast(({ after }) => after)
  return (
    <>
      {steps.map(({ comparison }) => comparison && !comparison.expected && <Comparison {...comparison} />)}
      {sights.map((view) => (
        <Screenshot {...view} />
      ))}
      {sights.length === 0 && last && <TraceView after={last.after} />}
      <Traffic requests={requests} site={siteOf(attempt)} wanted={wanted} />
      <Console logs={logs} />
      <Trees sights={sights} />
      {notes.map((note) => (
        <p class="quiet">{note}</p>
      ))}
      {!last && sights.length + requests.length + logs.length === 0 && (
        <p class="empty">Choose a step to see its line.</p>
      )}
    </>
  )
}

/** The actions whose effects belong with a step: its own, a group's, or for an assertion or a wait the one before it. */
function causesOf({ steps }: Attempt, index: number): [first: number, last: number] {
  const { kind, depth } = steps[index]!
  if (kind !== 'group') return [steps.findLastIndex((step, i) => i <= index && isCause(step)), index]
  const next = steps.findIndex((step, i) => i > index && step.depth <= depth)
  return [index, (next < 0 ? steps.length : next) - 1]
}

export function StepPanel({
  attempt,
  index,
  sources,
}: {
  attempt: Attempt
  index: number
  sources: TestDetail['sources']
}): JSX.Element {
  const { place, error, notes, comparison, before, after } = attempt.steps[index]!
  const isCulprit = index === culpritOf(attempt)
  const [first, last] = causesOf(attempt, index)
  const isOwn = ({ step = -1 }: { step?: number }): boolean => step >= first && step <= last
  const requests = attempt.requests.flatMap((request) => {
    const messages = request.messages?.filter(isOwn)
    return isOwn(request) ? request : messages?.length ? { ...request, messages } : []
  })
  const since = first < index && first >= 0 ? `since ${attempt.steps[first]!.title}` : undefined
  const earlier = attempt.steps.findLast((step, i) => i < index && step.after)?.after
  return (
    <>
      {place && (
        <Section title="Source" aside={<span class="quiet">{describePlace(place)}</span>}>
          <Source place={place} sources={sources} reach={2} />
        </Section>
      )}
      {notes?.map((note) => (
        <p class="note">{note}</p>
      ))}
      {error && !isCulprit && (
        <Section title="Error of this step">
          <pre class="code">{error}</pre>
        </Section>
      )}
      {comparison && !comparison.expected && <Comparison key={index} {...comparison} />}
      {before || after ? (
        <TraceView key={index} before={before} after={after} />
      ) : (
        isCulprit && attempt.sights.map((view) => <Screenshot {...view} />)
      )}
      <Traffic key={`traffic ${index}`} requests={requests} site={siteOf(attempt)} since={since} />
      <Console logs={attempt.logs.filter(isOwn)} since={since} />
      {/* It loads late, so it stands below whatever one may be about to click. */}
      {after && <TreeChanges from={earlier ?? before} to={after} />}
      {isCulprit && <Trees sights={attempt.sights} />}
      {!attempt.steps.some((step) => step.after) && (
        <p class="quiet">
          With <code>trace: true</code>, each step also shows the page and what changed in its tree.
        </p>
      )}
    </>
  )
}
