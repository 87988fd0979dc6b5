import type { JSX } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { View } from '../model/model.ts'
import { useLoaded } from './data.ts'
import { Choice, Section } from './parts.tsx'
import { loadSnapshot, rebuild, type LoadedSnapshot } from './rebuild.ts'

/** The page at its own size, scaled down to the room that there is. */
function Stage({ loaded }: { loaded: LoadedSnapshot }): JSX.Element {
  const stage = useRef<HTMLDivElement>(null)
  const { width, height } = loaded.snapshot.viewport
  useLayoutEffect(() => {
    const holder = stage.current!
    const iframe = Object.assign(document.createElement('iframe'), {
      title: 'The page at this step',
      tabIndex: -1,
      width,
      height,
    })
    const fit = (): void => void (iframe.style.scale = String(holder.clientWidth / width))
    const observer = new ResizeObserver(fit)
    rebuild(iframe, loaded.snapshot, loaded.assets)
    holder.replaceChildren(iframe)
    fit()
    observer.observe(holder)
    return () => observer.disconnect()
  }, [loaded])
  return <div class="stage" ref={stage} style={{ maxWidth: `${width}px`, aspectRatio: `${width} / ${height}` }} />
}

export function TraceView({ before, after }: { before?: View; after?: View }): JSX.Element {
  const [moment, setMoment] = useState(before?.marked ? 'Before' : 'After')
  const view = (moment === 'Before' ? before : after) ?? before!
  const { value, problem } = useLoaded(view.snapshot, () => loadSnapshot(view.snapshot))
  return (
    <Section
      title="Page"
      aside={
        before && after && <Choice label="Moment" options={['Before', 'After']} chosen={moment} onChoose={setMoment} />
      }
    >
      <figure class="window">
        <figcaption title={view.url}>{view.url}</figcaption>
        {value ? <Stage loaded={value} /> : <p class="empty stage">{problem}</p>}
      </figure>
    </Section>
  )
}
