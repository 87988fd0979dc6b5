import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import { formatDuration } from '../../framework/shared/errors.ts'
import type { Attempt } from '../model/model.ts'
import { counted, isFailedRequest } from '../model/wording.ts'
import { Listbox } from './listbox.tsx'
import { Mark } from './parts.tsx'
import { focusOn, useShortcuts } from './shortcuts.ts'

function stepRow({ steps, requests, logs, duration: total }: Attempt, index: number): JSX.Element {
  const { outcome, title, depth, start, duration, notes } = steps[index]!
  const caused = requests.filter(({ step }) => step === index)
  const said = logs.filter(({ step }) => step === index)
  const percent = (ms: number): string => `${(100 * ms) / Math.max(total, 1)}%`
  return (
    <>
      <span class="step" style={{ paddingLeft: `${depth * 14}px` }}>
        <Mark of={outcome} />
        <span class="name">
          {title.split(/(?<=\))(?=\.)/).flatMap((call) => [call, <wbr />])}
          {notes && (
            <span class="tag" title={notes.join('\n')}>
              note
            </span>
          )}
          {caused.length > 0 && (
            <span class={caused.some(isFailedRequest) ? 'tag bad' : 'tag'}>{counted(caused.length, 'request')}</span>
          )}
          {said.length > 0 && (
            <span class={said.some(({ level }) => /error/.test(level)) ? 'tag bad' : 'tag'}>
              {counted(said.length, 'log')}
            </span>
          )}
        </span>
      </span>
      <span class="time">{formatDuration(duration)}</span>
      <span class="bar" aria-hidden="true">
        <span class={outcome} style={{ marginLeft: percent(start), width: percent(duration) }} />
      </span>
    </>
  )
}

/** `selected` is a step's index, or -1 for the whole test. */
export function Timeline({
  attempt,
  selected,
  onSelect,
}: {
  attempt: Attempt
  selected: number
  onSelect: (index: number) => void
}): JSX.Element {
  const options = useMemo(() => {
    const whole = (
      <>
        <span class="step">Whole test</span>
        <span class="time">{formatDuration(attempt.duration)}</span>
      </>
    )
    const rows = attempt.steps.map(({ kind, outcome }, i) => ({
      class: `${kind} is-${outcome}`,
      content: stepRow(attempt, i),
    }))
    return [{ class: 'whole', content: whole }, ...rows]
  }, [attempt])
  useShortcuts({
    n: () => onSelect(Math.min(selected + 1, attempt.steps.length - 1)),
    p: () => onSelect(Math.max(selected - 1, -1)),
  })
  return (
    <Listbox
      id="steps"
      label="Steps"
      options={options}
      selected={selected + 1}
      onSelect={(index) => onSelect(index - 1)}
      keys={{ ArrowLeft: () => focusOn('tests') }}
    />
  )
}
