import type { JSX } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { formatDuration } from '../../framework/shared/errors.ts'
import type { TestDetail, TestSummary } from '../model/model.ts'
import { ranAs } from '../model/ran-as.ts'
import { describePlace } from '../model/wording.ts'
import { Annotations, Attachments } from './attachments.tsx'
import { inlineData, load, useLoaded } from './data.ts'
import { Failure } from './failure.tsx'
import { Overview, StepPanel } from './panels.tsx'
import { Choice, Mark } from './parts.tsx'
import type { Selection } from './selection.ts'
import { Timeline } from './timeline.tsx'

interface Props {
  test: TestSummary
  selection: Selection
  go: (change: Selection) => void
}

function MarkdownActions({ path, text }: NonNullable<TestDetail['markdown']>): JSX.Element {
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
      <a class="button" href={path} download>
        Save .md
      </a>
    </div>
  )
}

function Attempts({ selection, go, detail }: Omit<Props, 'test'> & { detail: TestDetail }): JSX.Element {
  const { attempts, sources } = detail
  // Of a flaky test, it is the failure that one has come to see.
  const failed = attempts.findLastIndex(({ errors }) => errors.length > 0)
  const index =
    selection.attempt && attempts[Number(selection.attempt)] ? Number(selection.attempt) : Math.max(failed, 0)
  const attempt = attempts[index]!
  const step = selection.step && attempt.steps[Number(selection.step)] ? Number(selection.step) : -1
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
      {attempt.errors.length > 0 && <Failure attempt={attempt} sources={sources} />}
      {detail.notes.map((note) => (
        <p class="note">{note}</p>
      ))}
      <Annotations annotations={attempt.annotations} />
      {attempt.steps.length > 0 && (
        <div class="attempt">
          <Timeline
            attempt={attempt}
            selected={step}
            onSelect={(i) => go({ attempt: String(index), step: i < 0 ? '' : String(i) })}
          />
          <div class="panel" key={index}>
            {step < 0 ? <Overview attempt={attempt} /> : <StepPanel attempt={attempt} index={step} sources={sources} />}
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
        {detail?.markdown && <MarkdownActions {...detail.markdown} />}
      </div>
      {detail ? <Attempts detail={detail} selection={selection} go={go} /> : <p class="empty">{late.problem}</p>}
    </>
  )
}
