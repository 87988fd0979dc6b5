import type { JSX } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import type { PanelStop } from '../model/panel.ts'
import { act } from './act.ts'

const ICONS = {
  continue: 'M4.5 3v10l8-5z',
  pause: 'M5 3.5v9M11 3.5v9',
  step: 'M3.5 3.5v9l6-4.5zM12.5 3.5v9',
  rerun: 'M3 8a5 5 0 1 0 1.6-3.7L3 6M3 2.8V6h3.2',
  pick: 'M7 13H3V3h10v4M8 8l2.2 6 1.1-2.7L14 10.2z',
  record: 'M8 4.2a3.8 3.8 0 1 0 0 7.6 3.8 3.8 0 0 0 0-7.6z',
}

interface ToolProps {
  action: keyof typeof ICONS
  label: string
  title: string
  enabled: boolean
  /** For a button that stays down. Pressed again, it ends what it has begun. */
  pressed?: boolean
}

function Tool({ action, label, title, enabled, pressed }: ToolProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button tool-${action}`}
      title={title}
      disabled={!enabled}
      aria-pressed={pressed}
      onClick={() => act({ do: pressed ? 'finish' : action })}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[action]} />
      </svg>
      {label}
    </button>
  )
}

export function Toolbar({ stop, begun }: { stop: PanelStop | undefined; begun: boolean }): JSX.Element {
  const { activity, change } = stop ?? {}
  // Going on would lose what has been recorded.
  const isFree = activity !== 'recording' && !(change && !stop?.offers)
  const mayGo = stop !== undefined && isFree
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && activity) act({ do: 'finish' })
      else if (event.key === 'F8' && isFree) act({ do: stop ? 'continue' : 'pause' })
      else if (event.key === 'F10' && mayGo) act({ do: 'step' })
      else return
      event.preventDefault()
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  })
  return (
    <div class="toolbar" role="toolbar" aria-label="Debugger">
      {stop ? (
        <Tool action="continue" label="Continue" title="Run to the next stop (F8)" enabled={mayGo} />
      ) : (
        <Tool action="pause" label="Pause" title="Stop before the next step (F8)" enabled={begun} />
      )}
      <Tool action="step" label="Step" title="Run one step (F10)" enabled={mayGo} />
      <Tool action="rerun" label="Rerun" title="Run this test again, as it is on disk" enabled={begun && isFree} />
      <Tool
        action="pick"
        label="Pick"
        title="Click an element to get its locator"
        enabled={mayGo}
        pressed={activity === 'picking'}
      />
      <Tool
        action="record"
        label="Record"
        title="Record steps into the spec, before the current line"
        enabled={mayGo || activity === 'recording'}
        pressed={activity === 'recording'}
      />
    </div>
  )
}
