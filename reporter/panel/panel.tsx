import type { JSX } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { PanelState, PanelStep, PanelStop } from '../model/panel.ts'
import { Choice, Mark } from '../page/parts.tsx'
import { Traffic } from '../page/traffic.tsx'
import { act } from './act.ts'
import { Attention } from './attention.tsx'
import { LocatorField } from './locator-field.tsx'
import { SourceView } from './source-view.tsx'
import { Toolbar } from './toolbar.tsx'

const STATUS = { step: 'Stopped', pause: 'Paused', failure: 'Failed', end: 'At the end' }
const TRAFFIC_MS = 1000

function Steps({ steps }: { steps: PanelStep[] }): JSX.Element {
  const list = useRef<HTMLOListElement>(null)
  useLayoutEffect(() => list.current?.lastElementChild?.scrollIntoView({ block: 'nearest' }))
  if (steps.length === 0) return <p class="empty">No step has begun yet.</p>
  return (
    <ol class="step-list" aria-label="Steps" ref={list}>
      {steps.map(({ title, state, depth, line }) => (
        <li aria-current={state === 'next' ? 'step' : undefined} style={{ paddingLeft: `${10 + 18 * depth}px` }}>
          {state === 'next' ? (
            <span class="arrow" role="img" aria-label="next" />
          ) : (
            <Mark of={state === 'running' ? 'unfinished' : state === 'failed' ? 'failed' : 'passed'} />
          )}
          <code>
            {title}
            {state === 'mended' && <span class="tag">mended</span>}
          </code>
          <span class="time">{line}</span>
        </li>
      ))}
    </ol>
  )
}

function TrafficSoFar({ stop, site }: { stop: PanelStop | undefined; site: string | undefined }): JSX.Element {
  useEffect(() => {
    const ask = (): void => act({ do: 'traffic' })
    const timer = setInterval(ask, TRAFFIC_MS)
    ask()
    return () => clearInterval(timer)
  }, [stop?.id])
  if (stop?.requests?.length) return <Traffic requests={stop.requests} site={site} />
  return <p class="empty">{stop ? stop.requests && 'No request so far.' : 'The traffic shows when the test stops.'}</p>
}

export function Panel({ state }: { state: PanelState }): JSX.Element {
  const { test, stop, steps, site } = state
  const [tab, setTab] = useState('Steps')
  const status =
    stop?.activity === 'recording' ? 'Recording' : stop ? STATUS[stop.reason] : test ? 'Running' : 'Starting'
  return (
    <>
      <Toolbar stop={stop} begun={test !== ''} />
      <div class="heading">
        <span role="status" class="status-badge" data-status={status}>
          {status}
        </span>
        <h1>{test}</h1>
      </div>
      {stop && <Attention stop={stop} />}
      <SourceView sources={state.sources} breakpoints={state.breakpoints} failed={stop?.reason === 'failure'} />
      <LocatorField stop={stop} />
      <div class="lower">
        <Choice label="Show" options={['Steps', 'Traffic']} chosen={tab} onChoose={setTab} />
        <div class="lower-body">
          {tab === 'Steps' ? <Steps steps={steps} /> : <TrafficSoFar stop={stop} site={site} />}
        </div>
      </div>
    </>
  )
}
