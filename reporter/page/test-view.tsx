import type { JSX } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { formatDuration } from '../../framework/shared/errors.ts'
import { failureMarkdown } from '../model/markdown.ts'
import type { TestDetail, TestSummary } from '../model/model.ts'
import { ranAs } from '../model/ran-as.ts'
import { describePlace } from '../model/wording.ts'
import { Annotations, Attachments } from './attachments.tsx'
import { Comparison } from './comparison.tsx'
import { inlineData, load, useLoaded } from './data.ts'
import { Failure } from './failure.tsx'
import { Overview, StepPanel } from './panels.tsx'
import { Choice, Mark } from './parts.tsx'
import type { Selection } from './selection.ts'
import { Timeline } from './timeline.tsx'
import type { Wanted } from './traffic.tsx'

interface Props {
  test: TestSummary
  selection: Selection
  go: (change: Selection) => void
}

function MarkdownActions({ name, text }: { name: string; text: string }): JSX.Element {
  const [label, setLabel] = useState('Copy as Markdown')
  const copy = async (): Promise<void> => navigator.clipboard.writeText(text)
  return (
    <div class="actions">
      <button
        type="button"
        class="button"
        aria-live="polite"
        onClick={() =>
          copy().then(
            () => setLabel('Copied'),
            () => setLabel('Could not copy'),
          )
        }
      >
        {label}
      </button>
      {/* A browser opens a link to a file on disk, whatever `download` says. */}
      <a
        class="button"
        href={`data:text/markdown;charset=utf-8,${encodeURIComponent(text.toWellFormed())}`}
        download={name}
      >
        Save .md
      </a>
    </div>
  )
}

/** Of a flaky test, it is the failure that one has come to see. */
function attemptOnShow({ attempts }: TestDetail, { attempt }: Selection): number {
  const failed = attempts.findLastIndex(({ errors }) => errors.length > 0)
  return attempt && attempts[Number(attempt)] ? Number(attempt) : Math.max(failed, 0)
}

function Attempts({ selection, go, detail }: Omit<Props, 'test'> & { detail: TestDetail }): JSX.Element {
  const { attempts, sources } = detail
  const [wanted, setWanted] = useState<Wanted>()
  const index = attemptOnShow(detail, selection)
  const attempt = attempts[index]!
  const step = selection.step && attempt.steps[Number(selection.step)] ? Number(selection.step) : -1
  const show = (chosen: number, request?: number): void => {
    setWanted(request === undefined ? undefined : { request: attempt.requests[request]! })
    go({ attempt: String(index), step: chosen < 0 ? '' : String(chosen) })
  }
  const attemptLabel = (i: number): JSX.Element => (
    <>
      <Mark of={attempts[i]!.errors.length > 0 ? 'failed' : 'passed'} /> Attempt {i + 1}
    </>
  )
  return (
    <>
      {attempts.length > 1 && (
        <Choice
          label="Attempts"
          options={[...attempts.keys()]}
          chosen={index}
          onChoose={(i) => go({ attempt: String(i), step: '' })}
          show={attemptLabel}
        />
      )}
      {attempt.errors.length > 0 && <Failure attempt={attempt} sources={sources} onRequest={(i) => show(-1, i)} />}
      {/* Beside the timeline, two pictures would be too small to compare. */}
      {attempt.steps.map(
        ({ comparison }, i) => comparison?.expected && <Comparison key={`${index} ${i}`} {...comparison} />,
      )}
      {detail.notes.map((note) => (
        <p class="note">{note}</p>
      ))}
      <Annotations annotations={attempt.annotations} />
      {attempt.steps.length > 0 && (
        <div class="attempt">
          <Timeline attempt={attempt} selected={step} onSelect={show} />
          <div class="panel" key={index}>
            {step < 0 ? (
              <Overview attempt={attempt} wanted={wanted} />
            ) : (
              <StepPanel attempt={attempt} index={step} sources={sources} />
            )}
          </div>
        </div>
      )}
      <Attachments attachments={attempt.attachments} />
      {attempt.steps.length + attempt.errors.length === 0 && <p class="empty">No steps ran.</p>}
    </>
  )
}

export function TestView({ test, selection, go }: Props): JSX.Element {
  const file = `${test.id}.js`
  const late = useLoaded(file, () => load(file))
  // What is in the page is shown at once, so that going down the list does not flicker.
  const json = useMemo(() => inlineData(file), [file]) ?? late.value
  const detail = useMemo(() => (json === undefined ? undefined : (JSON.parse(json) as TestDetail)), [json])
  const who = detail && ranAs(detail.attempts)
  const attempt = detail?.attempts[attemptOnShow(detail, selection)]
  const facts = [
    test.project,
    describePlace(test.place),
    ...test.titles.slice(0, -1),
    test.outcome !== 'skipped' && formatDuration(test.duration),
    who && `ran as ${who}`,
  ]
  return (
    <>
      <div class="test-head">
        <Mark of={test.outcome} />
        <div>
          <h2>{test.titles.at(-1)}</h2>
          <p class="quiet">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        {detail?.markdown && attempt?.errors.length ? (
          <MarkdownActions
            key={attempt.start}
            name={detail.markdown.path.split('/').at(-1)!}
            text={failureMarkdown(test, detail, attempt, { links: false })}
          />
        ) : null}
      </div>
      {detail ? <Attempts detail={detail} selection={selection} go={go} /> : <p class="empty">{late.problem}</p>}
    </>
  )
}
