import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { AssetId, ComparisonRecord } from '../model/model.ts'
import { fileUrl } from './data.ts'
import { Choice, Section } from './parts.tsx'

function Picture({ id, label }: { id: AssetId; label: string }): JSX.Element {
  return (
    <figure class="window">
      <figcaption>{label}</figcaption>
      <a href={fileUrl(id)} target="_blank">
        <img src={fileUrl(id)} alt={label} />
      </a>
    </figure>
  )
}

/** Both are drawn at one scale and from one corner, so that a change of size shows as one. */
function Slider({ expected, actual }: { expected: AssetId; actual: AssetId }): JSX.Element {
  const [split, setSplit] = useState(50)
  const [widths, setWidths] = useState<Record<string, number>>({})
  const widest = Math.max(1, ...Object.values(widths))
  const layer = (id: AssetId, label: string, clipPath: string): JSX.Element => (
    <div style={{ clipPath }}>
      <img
        src={fileUrl(id)}
        alt={label}
        style={{ width: `${(100 * (widths[id] ?? widest)) / widest}%` }}
        onLoad={({ currentTarget: { naturalWidth } }) => setWidths((old) => ({ ...old, [id]: naturalWidth }))}
      />
    </div>
  )
  return (
    <figure class="window">
      <figcaption class="ends">
        <span>Expected</span>
        <span>Actual</span>
      </figcaption>
      <div class="slider" style={{ maxWidth: `${widest}px`, '--split': `${split}%` }}>
        {layer(expected, 'Expected', `inset(0 ${100 - split}% 0 0)`)}
        {layer(actual, 'Actual', `inset(0 0 0 ${split}%)`)}
        <input
          type="range"
          aria-label="Divide expected from actual"
          value={split}
          onInput={({ currentTarget }) => setSplit(currentTarget.valueAsNumber)}
        />
      </div>
    </figure>
  )
}

export function Comparison({ name, expected, actual, diff }: ComparisonRecord): JSX.Element {
  const modes = expected ? ['Side by side', 'Slider', ...(diff ? ['Diff'] : [])] : []
  const [mode, setMode] = useState('Side by side')
  return (
    <Section
      title={`Screenshot ${name.split('/').at(-1)}`}
      aside={expected && <Choice label="Compare" options={modes} chosen={mode} onChoose={setMode} />}
    >
      {mode === 'Slider' && expected && <Slider expected={expected} actual={actual} />}
      {mode === 'Diff' && diff && <Picture id={diff} label="Diff" />}
      {mode === 'Side by side' && (
        <div class="pair">
          {expected && <Picture id={expected} label="Expected" />}
          <Picture id={actual} label="Actual" />
        </div>
      )}
    </Section>
  )
}
