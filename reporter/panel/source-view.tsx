import type { JSX } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { SourceLocation } from '../model/model.ts'
import type { PanelSource } from '../model/panel.ts'
import { Choice } from '../page/parts.tsx'
import { colour } from '../page/source.tsx'
import { act } from './act.ts'

interface Props {
  sources: PanelSource[]
  breakpoints: SourceLocation[]
  failed: boolean
}

/** The file of the current line, or of a call that led to it. A click on a line's number sets a breakpoint. */
export function SourceView({ sources, breakpoints, failed }: Props): JSX.Element {
  const places = sources.map(({ file, line }) => `${file}:${line}`)
  const [chosen, setChosen] = useState('')
  const at = Math.max(places.indexOf(chosen), 0)
  const { file = '', line, lines = [] } = sources[at] ?? {}
  const code = useRef<HTMLPreElement>(null)
  useLayoutEffect(() => {
    const box = code.current!
    const centre = (): void => {
      const row = box.querySelector<HTMLElement>('[aria-current]')
      if (row) box.scrollTop = row.offsetTop - (box.clientHeight - row.offsetHeight) / 2
    }
    const observer = new ResizeObserver(centre)
    observer.observe(box)
    centre()
    return () => observer.disconnect()
  }, [places[at]])
  return (
    <section class="source-view" aria-label="Source">
      <Choice label="File" options={places} chosen={places[at] ?? ''} onChoose={setChosen} />
      <pre class={failed ? 'code source at-failure' : 'code source'} ref={code}>
        {lines.map((text, i) => (
          <div aria-current={i + 1 === line || undefined}>
            <button
              type="button"
              class="number"
              tabIndex={-1}
              aria-label={`Stop at line ${i + 1}`}
              aria-pressed={breakpoints.some((it) => it.file === file && it.line === i + 1)}
              onClick={() => act({ do: 'breakpoint', file, line: i + 1 })}
            >
              {i + 1}
            </button>
            <span>{colour(text)}</span>
          </div>
        ))}
      </pre>
    </section>
  )
}
