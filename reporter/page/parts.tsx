/** The small pieces that several views are made of. */
import type { ComponentChildren, JSX } from 'preact'
import type { Outcome, StepRecord } from '../model/model.ts'

const SHAPES = {
  passed: 'M4.8 8.2l2.2 2.2 4.2-4.6',
  failed: 'M5.5 5.5l5 5m0-5l-5 5',
  flaky: 'M8 4.6v4M8 11.3v.1',
  skipped: 'M5 8h6',
  unfinished: 'M8 4.6V8l2.2 1.6',
}

/** Each outcome has its own shape as well as its colour. */
export function Mark({ of }: { of: Outcome | StepRecord['outcome'] }): JSX.Element {
  return (
    <svg class={`mark ${of}`} viewBox="0 0 16 16" role="img" aria-label={of}>
      <circle cx="8" cy="8" r="8" />
      <path d={SHAPES[of]} />
    </svg>
  )
}

export function Section(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <section class="section" aria-label={props.title}>
      <div class="section-head">
        <h3>{props.title}</h3>
        {props.aside}
      </div>
      {props.children}
    </section>
  )
}

interface ChoiceProps<T> {
  label: string
  options: readonly T[]
  chosen: T
  onChoose: (option: T) => void
  show?: (option: T) => ComponentChildren
}

export function Choice<T extends string | number>({
  label,
  options,
  chosen,
  onChoose,
  show,
}: ChoiceProps<T>): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === chosen} onClick={() => onChoose(option)}>
          {show?.(option) ?? option}
        </button>
      ))}
    </div>
  )
}

/** Text in which a line that begins with `+` or `-` is a change. */
export function Diff({ text }: { text: string }): JSX.Element {
  const kindOf = (line: string): string => (line[0] === '+' ? 'added' : line[0] === '-' ? 'removed' : 'same')
  return (
    <pre class="code diff">
      {text.split('\n').map((line) => (
        <div class={kindOf(line)}>{line || ' '}</div>
      ))}
    </pre>
  )
}
