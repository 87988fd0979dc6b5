import type { JSX } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { PanelStop } from '../model/panel.ts'
import { act } from './act.ts'

const TYPING_MS = 150

export function LocatorField({ stop }: { stop: PanelStop | undefined }): JSX.Element {
  const { picked, tried } = stop ?? {}
  const [text, setText] = useState('')
  const field = useRef<HTMLInputElement>(null)
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined)
  useLayoutEffect(() => picked && setText(picked.text), [picked?.id])
  const tryOut = (value: string): void => {
    setText(value)
    clearTimeout(timer.current)
    timer.current = setTimeout(() => act({ do: 'try', text: value }), TYPING_MS)
  }
  const copy = (): void => {
    field.current!.select()
    // The newer way needs a secure origin, and this page has none.
    document.execCommand('copy')
  }
  const found = tried && 'count' in tried ? tried : undefined
  return (
    <section class="locator" aria-label="Try a locator">
      <div class="buttons">
        <input
          ref={field}
          aria-label="Locator"
          placeholder="Try a locator, or press Pick"
          spellcheck={false}
          disabled={!stop || stop.activity === 'recording'}
          value={text}
          onInput={({ currentTarget }) => tryOut(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Enter' && tryOut(text)}
        />
        <output class="quiet">{found && `${found.count || 'No'} ${found.count > 1 ? 'matches' : 'match'}`}</output>
        <button type="button" class="button" disabled={!stop || !text} onClick={copy}>
          Copy
        </button>
      </div>
      {tried && 'error' in tried && <pre class="quiet">{tried.error}</pre>}
      <ul class="rows choices" aria-label="Matches">
        {found?.matches.map(({ key, label }) => (
          <li>
            <button type="button" onClick={() => act({ do: 'show', key })}>
              {label}
            </button>
          </li>
        ))}
      </ul>
    </section>
  )
}
