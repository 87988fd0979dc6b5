/** What the panel has to say at a stop: the failure, the ways to mend it, and a change that waits for approval. */
import type { JSX } from 'preact'
import type { PanelAction, PanelChange, PanelStop } from '../model/panel.ts'
import { Diff } from '../page/parts.tsx'
import { act } from './act.ts'

const HINTS = {
  picking: 'Click an element in the page. Escape cancels.',
  pointing: 'Click the right element in the page. Escape cancels.',
  recording: 'Use the page. Then press Stop on it, or Record here.',
}

function Button({ action, label, primary }: { action: PanelAction; label: string; primary?: boolean }): JSX.Element {
  return (
    <button type="button" class={primary ? 'button primary' : 'button'} onClick={() => act(action)}>
      {label}
    </button>
  )
}

function Change({ change: { id, file, line, diff, notes } }: { change: PanelChange }): JSX.Element {
  return (
    <section aria-label="Change">
      <h2>
        Change <code>{`${file}:${line}`}</code>?
      </h2>
      <Diff text={diff} />
      {notes.map((note) => (
        <p class="quiet">{note}</p>
      ))}
      <div class="buttons">
        <Button action={{ do: 'write', id }} label="Write the change" primary />
        <Button action={{ do: 'discard' }} label="Discard" />
      </div>
    </section>
  )
}

function Remedies({ stop: { offers, retries } }: { stop: PanelStop }): JSX.Element {
  return (
    <section aria-label="Mend">
      {offers && offers.length > 0 && (
        <>
          <h2>Did it mean one of these?</h2>
          <ul class="rows choices">
            {offers.map(({ key, label }) => (
              <li>
                <button
                  type="button"
                  onPointerEnter={() => act({ do: 'show', key })}
                  onClick={() => act({ do: 'choose', key })}
                >
                  {label}
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
      <div class="buttons">
        {offers && <Button action={{ do: 'point' }} label="Point at the element" />}
        {retries && <Button action={{ do: 'retry' }} label="Try the step again" />}
        <span class="quiet">Continue lets it fail.</span>
      </div>
    </section>
  )
}

export function Attention({ stop }: { stop: PanelStop }): JSX.Element {
  const { reason, message, activity, change, notice, offers } = stop
  // The offers take the place of the error's own list.
  const text = offers?.length ? message?.replace(/ Nearest:\n[^]*|:\n\s+1\. [^]*/, '') : message
  return (
    <div class="attention">
      {text && <pre class={reason === 'failure' ? 'problem' : 'note'}>{text}</pre>}
      {activity && <p class="note">{HINTS[activity]}</p>}
      {notice && (
        <pre class="problem" role="alert">
          {notice}
        </pre>
      )}
      {change ? <Change change={change} /> : reason === 'failure' && !activity && <Remedies stop={stop} />}
    </div>
  )
}
