import type { JSX } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { formatDuration } from '../../framework/shared/errors.ts'
import type { BodyRecord, RequestRecord } from '../model/model.ts'
import { counted, describeAnswer, isAsset, isFailedRequest, shortUrl } from '../model/wording.ts'
import { Choice, Section } from './parts.tsx'

function Body({ title, body }: { title: string; body: BodyRecord | undefined }): JSX.Element | null {
  const [view, setView] = useState('Formatted')
  if (!body) return null
  return (
    <>
      <div class="body-head">
        <h4>{title}</h4>
        {body.raw && <Choice label={title} options={['Formatted', 'Raw']} chosen={view} onChoose={setView} />}
      </div>
      {body.text !== undefined && <pre class="code tall">{view === 'Raw' ? body.raw : body.text}</pre>}
      {body.note && <p class="quiet">{body.note}</p>}
    </>
  )
}

function Headers({
  title,
  headers = {},
}: {
  title: string
  headers: Record<string, string> | undefined
}): JSX.Element | null {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`)
  if (lines.length === 0) return null
  return (
    <details>
      <summary class="quiet">{title}</summary>
      <pre class="code">{lines.join('\n')}</pre>
    </details>
  )
}

function Exchange({ request }: { request: RequestRecord }): JSX.Element {
  const { url, body, response, messages = [], headers, responseHeaders } = request
  return (
    <div class="exchange">
      <p class="url">{url}</p>
      <Body title="Request body" body={body} />
      <Body title="Response body" body={response} />
      {messages.length > 0 && (
        <ul class="rows logs" aria-label="Messages">
          {messages.map(({ label, data, time }) => (
            <li>
              <span class="level">{label}</span>
              <pre>{[data.text, data.note].filter(Boolean).join(' ')}</pre>
              <span class="time">at {formatDuration(time)}</span>
            </li>
          ))}
        </ul>
      )}
      <Headers title="Request headers" headers={headers} />
      <Headers title="Response headers" headers={responseHeaders} />
    </div>
  )
}

/** A request that the reader has asked to see. It is another object each time that they ask. */
export interface Wanted {
  request: RequestRecord
}

function Request({
  request,
  site,
  wanted,
}: {
  request: RequestRecord
  site: string | undefined
  wanted?: Wanted
}): JSX.Element {
  const { method, url, duration, stubbed, messages = [] } = request
  const [open, setOpen] = useState(false)
  const row = useRef<HTMLDetailsElement>(null)
  const isWanted = wanted?.request === request
  useLayoutEffect(() => {
    if (isWanted) setOpen(true)
  }, [wanted])
  useLayoutEffect(() => {
    if (!isWanted || !open) return
    row.current!.querySelector('summary')!.focus({ preventScroll: true })
    row.current!.scrollIntoView({ block: 'center' })
  }, [wanted, open])
  return (
    <li>
      <details ref={row} open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary class={isFailedRequest(request) ? 'request bad' : 'request'}>
          <span class="method">{method}</span> <span class="path">{shortUrl(url, site)}</span>{' '}
          {stubbed && <span class="tag">stubbed</span>}
          {messages.length > 0 && <span class="tag">{counted(messages.length, 'message')}</span>}{' '}
          <span class="status">{describeAnswer(request)}</span>{' '}
          <span class="time">{duration !== undefined && formatDuration(duration)}</span>
        </summary>
        {open && <Exchange request={request} />}
      </details>
    </li>
  )
}

export function Traffic({
  requests,
  site,
  since,
  wanted,
}: {
  requests: RequestRecord[]
  site: string | undefined
  since?: string
  wanted?: Wanted
}): JSX.Element | null {
  const [all, setAll] = useState(false)
  if (requests.length === 0) return null
  const isQuiet = (request: RequestRecord): boolean => isAsset(request) && !isFailedRequest(request)
  const assets = requests.filter(isQuiet).length
  const aside = (
    <>
      {since && <span class="quiet">{since}</span>}
      {assets > 0 && (
        <label class="quiet">
          <input type="checkbox" checked={all} onChange={() => setAll(!all)} /> Show {counted(assets, 'asset')}
        </label>
      )}
    </>
  )
  return (
    <Section title="Traffic" aside={aside}>
      <ul class="rows">
        {requests.map(
          (request) => (all || !isQuiet(request)) && <Request request={request} site={site} wanted={wanted} />,
        )}
      </ul>
    </Section>
  )
}
